#include "base/array.h"

#include <string.h>

bool array_grow(const gpn_allocator* allocator, void* items, uint32_t* capacity, size_t wanted,
                size_t item_size) {
    const size_t grown = (size_t)*capacity + *capacity / 2 + 4;
    const size_t new_capacity = wanted > grown ? wanted : grown;
    void* const block =
        new_capacity <= UINT32_MAX ? memory_allocate(allocator, new_capacity, item_size) : NULL;
    if (!block) {
        return false;
    }
    void* old_block = NULL;
    memcpy(&old_block, items, sizeof old_block);
    if (old_block) {
        memcpy(block, old_block, *capacity * item_size);
        memory_release(allocator, old_block);
    }
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)new_capacity;
    return true;
}
