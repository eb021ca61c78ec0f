// Allocation through the caller's allocator. A null or empty allocator is the C library's.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <grapnel/types.h>

#include <stddef.h>

// Each gives null on failure or overflow, and a real block even for a count of 0.
void* memory_allocate(const gpn_allocator* allocator, size_t count, size_t item_size);
void* memory_allocate_zeroed(const gpn_allocator* allocator, size_t count, size_t item_size);
char* memory_copy_string(const gpn_allocator* allocator, const char* text);

// Accepts null.
void memory_release(const gpn_allocator* allocator, void* block);

#endif
