#include "render/support.h"

#include <string.h>

gpn_result render_reserve(void* items, uint32_t* capacity, uint32_t wanted, size_t item_size) {
    if (wanted <= *capacity) {
        return GPN_OK;
    }
    void* block = NULL;
    memcpy((void*)&block, items, sizeof block);
    block = wanted < UINT32_MAX / 2 ? realloc(block, 2 * item_size * wanted) : NULL;
    if (!block) {
        return render_out_of_memory();
    }
    memcpy(items, (void*)&block, sizeof block);
    *capacity = 2 * wanted;
    return GPN_OK;
}
