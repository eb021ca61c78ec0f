// The manifolds of pairs that barely move against each other, kept from one search to the next.
// That is quick, and it keeps the points under a stack from changing.
#ifndef DYNAMICS_COLLISION_PAIR_CACHE_H
#define DYNAMICS_COLLISION_PAIR_CACHE_H

#include "base/array.h"
#include "base/map.h"
#include "dynamics/collision/part.h"

// How b lies in a's frame.
typedef struct pair_placement {
    pose pose;
    vec3s axis; // Of a round part.
    float slack;
} pair_placement;

typedef struct cached_pair {
    uint64_t key;
    pair_placement placement; // When its manifolds were found.
    uint32_t first_manifold;
    uint32_t manifold_count;
} cached_pair;

typedef struct cache_generation {
    ARRAY(cached_pair) pairs;
    ARRAY(manifold) manifolds; // In the frames of their first parts.
} cache_generation;

// A zeroed one is empty.
typedef struct pair_cache {
    cache_generation last;
    cache_generation next;
    hash_map last_by_key;
} pair_cache;

// Begins a search. Pairs that the last one did not ask for are forgotten.
void pair_cache_turn(pair_cache* self);
void pair_cache_release(pair_cache* self, const gpn_allocator* allocator);

// Only such pairs may be given to the functions below.
bool pair_is_calm(const part* a, const part* b);

// Makes room for one more pair. False when memory runs out.
bool pair_cache_reserve(pair_cache* self, uint32_t most_manifolds, const gpn_allocator* allocator);

// False when the pair is new, or has moved too far since its manifolds were found.
bool pair_cache_recall(pair_cache* self, const part* a, const part* b, manifold* results,
                       uint32_t* count);
void pair_cache_keep(pair_cache* self, const part* a, const part* b, const manifold* found,
                     uint32_t count);

#endif
