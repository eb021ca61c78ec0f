#include "base/map.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

static uint32_t home_of(const hash_map* map, uint64_t key_plus_one) {
    return (uint32_t)hash_mix(key_plus_one) & (map->capacity - 1);
}

// The slot that holds the key, or the free one where it belongs.
static map_slot* probe(const hash_map* map, uint64_t key_plus_one) {
    uint32_t index = home_of(map, key_plus_one);
    while (map->slots[index].key_plus_one != 0 && map->slots[index].key_plus_one != key_plus_one) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

bool map_reserve(const gpn_allocator* allocator, hash_map* map, uint32_t count) {
    if (count <= map->capacity / 2) {
        return true;
    }
    if (count > UINT32_MAX / 4) {
        return false;
    }
    hash_map grown = {.count = map->count, .capacity = 16};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }
    grown.slots = memory_allocate_zeroed(allocator, grown.capacity, sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key_plus_one != 0) {
            *probe(&grown, map->slots[i].key_plus_one) = map->slots[i];
        }
    }
    memory_release(allocator, map->slots);
    *map = grown;
    return true;
}

bool map_put(const gpn_allocator* allocator, hash_map* map, uint64_t key, uint64_t value) {
    if (!map_reserve(allocator, map, map->count + 1)) {
        return false;
    }
    map_slot* const slot = probe(map, key + 1);
    map->count += slot->key_plus_one == 0;
    *slot = (map_slot){key + 1, value};
    return true;
}

uint64_t* map_find(const hash_map* map, uint64_t key) {
    if (map->count == 0) {
        return NULL;
    }
    map_slot* const slot = probe(map, key + 1);
    return slot->key_plus_one != 0 ? &slot->value : NULL;
}

void map_remove(hash_map* map, uint64_t key) {
    if (!map_find(map, key)) {
        return;
    }
    // Later entries of the same run move back into the hole, so no tombstones build up.
    const uint32_t mask = map->capacity - 1;
    uint32_t hole = (uint32_t)(probe(map, key + 1) - map->slots);
    for (uint32_t i = (hole + 1) & mask; map->slots[i].key_plus_one != 0; i = (i + 1) & mask) {
        const uint32_t from_home = (i - home_of(map, map->slots[i].key_plus_one)) & mask;
        if (from_home >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].key_plus_one = 0;
    map->count--;
}

void map_clear(hash_map* map) {
    if (map->count > 0) {
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
        map->count = 0;
    }
}

void map_free(const gpn_allocator* allocator, hash_map* map) {
    memory_release(allocator, map->slots);
    *map = (hash_map){0};
}
