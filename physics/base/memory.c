#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void* memory_allocate(const gpn_allocator* allocator, size_t count, size_t item_size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, item_size, &bytes)) {
        return NULL;
    }
    bytes = bytes > 0 ? bytes : 1;
    if (allocator && allocator->allocate) {
        return allocator->allocate(allocator->user, bytes);
    }
    return malloc(bytes);
}

void* memory_allocate_zeroed(const gpn_allocator* allocator, size_t count, size_t item_size) {
    void* const block = memory_allocate(allocator, count, item_size);
    if (block) {
        memset(block, 0, count * item_size);
    }
    return block;
}

char* memory_copy_string(const gpn_allocator* allocator, const char* text) {
    const size_t size = strlen(text) + 1;
    char* const copy = memory_allocate(allocator, size, 1);
    if (copy) {
        memcpy(copy, text, size);
    }
    return copy;
}

void memory_release(const gpn_allocator* allocator, void* block) {
    if (!block) {
        return;
    }
    if (allocator && allocator->allocate) {
        allocator->release(allocator->user, block);
    } else {
        free(block);
    }
}
