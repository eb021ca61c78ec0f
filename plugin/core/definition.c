#include "core/definition.h"

#include "base/error.h"

#include <string.h>

void definition_init(void* def, uint32_t size, const void* defaults, uint32_t full_size) {
    if (!def || size < sizeof size) {
        return;
    }
    memset(def, 0, size);
    memcpy(def, defaults, size < full_size ? size : full_size);
    memcpy(def, &size, sizeof size);
}

gpn_result definition_read(void* full, uint32_t full_size, const void* def, const char* type) {
    if (!def) {
        return error_set(GPN_ERROR_ARGUMENT, "the %s is null", type);
    }
    uint32_t size = 0;
    memcpy(&size, def, sizeof size);
    // Eight is the size field and one more: anything less was not made by the init function.
    if (size < 8 || size > full_size || size % 4 != 0) {
        return error_set(GPN_ERROR_ARGUMENT,
                         "%s.size is %u where this library knows %u: call %s_init first, with "
                         "headers no newer than the library",
                         type, size, full_size, type);
    }
    memcpy(full, def, size);
    return GPN_OK;
}
