// Contact points that share a normal, and the choice of the four that stand for them all.
#ifndef DYNAMICS_COLLISION_PATCH_H
#define DYNAMICS_COLLISION_PATCH_H

#include "dynamics/collision/collision.h"

enum { PATCH_CAPACITY = 128 };

typedef struct contact_patch {
    vec3s normal;  // From a to b.
    float reach;   // Points with a wider gap are not kept.
    float deepest; // The least separation so far.
    uint32_t count;
    manifold_point points[PATCH_CAPACITY];
} contact_patch;

void patch_start(contact_patch* patch, vec3s normal, float reach);
void patch_add(contact_patch* patch, manifold_point point);

// Adds the nearest point of the two solids, unless the patch already has one about as deep.
void patch_add_witness(contact_patch* patch, manifold_point point);

// Leaves at most MANIFOLD_MAX_POINTS, and the same ones from tick to tick while little moves.
void patch_reduce(contact_patch* patch);

// Fills in the normal and the points, which move from `frame` to the world.
void patch_to_manifold(contact_patch* patch, pose frame, manifold* result);

// The contact of a point on b's surface with a surface that lies `separation` behind it.
static inline manifold_point contact_behind(vec3s on_b, vec3s normal, float separation) {
    return (manifold_point){vec3_along(on_b, normal, -0.5F * separation), separation};
}

#endif
