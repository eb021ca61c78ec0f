// Hashes of values, chained through a seed.
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/pose.h"

#include <stddef.h>

uint64_t hash_block(uint64_t seed, const void* bytes, size_t size);

// For an object with no padding and no pointers.
#define HASH_VALUE(seed, value) hash_block((seed), &(value), sizeof(value))

static inline uint64_t hash_number(uint64_t seed, uint64_t number) {
    return HASH_VALUE(seed, number);
}

static inline uint64_t hash_pose(uint64_t seed, pose value) {
    return HASH_VALUE(HASH_VALUE(seed, value.position), value.rotation);
}

#endif
