// The contacts of one solid with many triangles, merged by normal into a few manifolds.
#ifndef DYNAMICS_COLLISION_PATCH_SET_H
#define DYNAMICS_COLLISION_PATCH_SET_H

#include "dynamics/collision/patch.h"

enum { PAIR_MAX_MANIFOLDS = 8 };

typedef struct patch_set {
    uint32_t count;
    // A patch is genuine once one of its triangles is truly met along that normal. The others only
    // widen it: alone, they would catch a body that is sliding over an edge nearby.
    bool genuine[PAIR_MAX_MANIFOLDS];
    contact_patch patches[PAIR_MAX_MANIFOLDS];
} patch_set;

// `found` was made with the solid moved on by `shift`. The points go back with the solid.
void patch_set_add(patch_set* set, const contact_patch* found, vec3s shift, bool genuine);

// The least separation among the genuine patches.
float patch_set_deepest(const patch_set* set);

// Gives the count.
uint32_t patch_set_to_manifolds(patch_set* set, pose frame, uint64_t pair_key,
                                manifold results[PAIR_MAX_MANIFOLDS]);

#endif
