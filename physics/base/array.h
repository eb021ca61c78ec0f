// Growable arrays. A zeroed one is empty. The macros evaluate `array` more than once.
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/memory.h"

#include <stdbool.h>

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type* items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Each gives false when memory runs out, and leaves the array as it was.
#define ARRAY_RESERVE(allocator, array, wanted)                                                    \
    ((wanted) <= (array).capacity ||                                                               \
     array_grow((allocator), &(array).items, &(array).capacity, (wanted), sizeof *(array).items))

// New items are not cleared.
#define ARRAY_RESIZE(allocator, array, wanted)                                                     \
    (ARRAY_RESERVE(allocator, array, wanted) && ((array).count = (uint32_t)(wanted), true))

#define ARRAY_PUSH(allocator, array, ...)                                                          \
    (ARRAY_RESERVE(allocator, array, (size_t)(array).count + 1) &&                                 \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

#define ARRAY_FREE(allocator, array)                                                               \
    (memory_release((allocator), (void*)(array).items), (array).items = NULL,                      \
     (array).count = (array).capacity = 0)

#define COUNT_OF(items) ((uint32_t)(sizeof(items) / sizeof((items)[0])))

// `items` is the address of the array's pointer.
bool array_grow(const gpn_allocator* allocator, void* items, uint32_t* capacity, size_t wanted,
                size_t item_size);

#endif
