// A hash map between 64-bit numbers. A zeroed one is empty. The key UINT64_MAX is not allowed.
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <grapnel/types.h>

#include <stdbool.h>

typedef struct map_slot {
    uint64_t key_plus_one; // 0 marks a free slot.
    uint64_t value;
} map_slot;

typedef struct hash_map {
    map_slot* slots;
    uint32_t count;
    uint32_t capacity;
} hash_map;

// Both give false when memory runs out. Within a reserved count, map_put cannot fail.
bool map_reserve(const gpn_allocator* allocator, hash_map* map, uint32_t count);
bool map_put(const gpn_allocator* allocator, hash_map* map, uint64_t key, uint64_t value);

// The value's address until the map next changes, or null.
uint64_t* map_find(const hash_map* map, uint64_t key);

void map_remove(hash_map* map, uint64_t key);
void map_clear(hash_map* map);
void map_free(const gpn_allocator* allocator, hash_map* map);

#endif
