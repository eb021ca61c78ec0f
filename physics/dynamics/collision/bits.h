// Small sets, held as the bits of a number.
#ifndef DYNAMICS_COLLISION_BITS_H
#define DYNAMICS_COLLISION_BITS_H

#include "dynamics/wide/wide.h"

// Clears the lowest bit, and gives its place.
static inline uint32_t take_bit(uint32_t* bits) {
    const uint32_t place = (uint32_t)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return place;
}

// A bit for each lane where the comparison held.
WIDE_INLINE uint32_t mask_bits(wide_mask mask) {
#if defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((wide)mask);
#else
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        bits |= (uint32_t)mask[lane] & 1U << lane;
    }
    return bits;
#endif
}

#endif
