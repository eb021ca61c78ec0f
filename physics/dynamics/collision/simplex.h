// Simplices within the difference of two cores, a - b, which holds the origin when they overlap.
// They use doubles: a thin piece on a wide floor makes slivers that floats cannot orient.
#ifndef DYNAMICS_COLLISION_SIMPLEX_H
#define DYNAMICS_COLLISION_SIMPLEX_H

#include "dynamics/collision/convex.h"
#include "mesh/precise.h"

// Searches stop when a step would gain less than this many metres.
#define SEARCH_TOLERANCE 1e-6

// `b` counts as everywhere from its place to the end of `sweep`.
typedef struct core_pair {
    const convex* a;
    const convex* b;
    vec3s sweep;
} core_pair;

typedef struct simplex_vertex {
    precise point;
    vec3s on_a;
    vec3s on_b; // Before the sweep.
} simplex_vertex;

typedef struct simplex {
    uint32_t count;
    simplex_vertex vertices[4];
    double weights[4];
} simplex;

static inline precise widened(vec3s value) {
    return (precise){value.x, value.y, value.z};
}

static inline vec3s narrowed(precise value) {
    return vec3_from_public(precise_round(value));
}

simplex_vertex core_pair_support(const core_pair* pair, vec3s direction);

// Gives the point nearest the origin, and keeps the vertices that it is a blend of, with their
// weights. All four stay only when they enclose the origin.
precise simplex_shrink(simplex* self);

void simplex_witnesses(const simplex* self, vec3s* on_a, vec3s* on_b);

// Grows a simplex that holds the origin (the expanding polytope algorithm), and leaves in it the
// nearest piece of the difference's surface. Gives the way out for `b`, and how far it is.
float simplex_expand(simplex* self, const core_pair* pair, vec3s* normal);

#endif
