// A hull, with its vertices and normals laid out again to be searched four at a time.
#ifndef DYNAMICS_COLLISION_INDEXED_HULL_H
#define DYNAMICS_COLLISION_INDEXED_HULL_H

#include "dynamics/collision/bits.h"
#include "dynamics/wide/vector.h"
#include "mesh/hull.h"

typedef struct indexed_hull {
    convex_hull plain;
    // Spare lanes repeat the first item.
    wide3 vertices[HULL_MAX_VERTICES / LANES];
    wide3 normals[2 * HULL_MAX_VERTICES / LANES];
    // The edges at vertex v are spokes[spoke_starts[v]] up to spokes[spoke_starts[v + 1]].
    uint16_t spoke_starts[HULL_MAX_VERTICES + 1];
    uint8_t spokes[6 * HULL_MAX_VERTICES];
} indexed_hull;

void indexed_hull_init(indexed_hull* self, const convex_hull* hull);

// The first of them, if several tie.
uint32_t indexed_hull_farthest(const indexed_hull* self, vec3s direction);

// A bit for each of the four items from `first` that lies beyond `height` along a direction.
static inline uint32_t lanes_beyond(const wide3* items, uint32_t count, uint32_t first,
                                    vec3s direction, float height) {
    const uint32_t bits = mask_bits(wide3_dot(items[first / LANES], wide3_all(direction)) > height);
    return count - first < LANES ? bits & ((1U << (count - first)) - 1) : bits;
}

#endif
