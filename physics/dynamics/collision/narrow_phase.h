// The manifolds of two parts. These functions set each one's normal and points.
#ifndef DYNAMICS_COLLISION_NARROW_PHASE_H
#define DYNAMICS_COLLISION_NARROW_PHASE_H

#include "dynamics/collision/collision.h"
#include "dynamics/collision/distance.h"
#include "dynamics/collision/part.h"

enum { PAIR_MAX_MANIFOLDS = 8 };

// `a` is not of a later kind than `b`. Also sets the keys, and gives the count.
uint32_t collide_parts(const part* a, const part* b, const approach* motion,
                       manifold results[PAIR_MAX_MANIFOLDS]);

// Spheres and capsules, which ragdolls are made of, have closed forms.
void collide_rounds(const part* a, const part* b, const approach* motion, manifold* result);
void collide_plane_round(const part* a, const part* b, const approach* motion, manifold* result);

uint32_t collide_mesh(const part* a, const part* b, const approach* motion, uint64_t pair_key,
                      manifold results[PAIR_MAX_MANIFOLDS]);

#endif
