#ifndef DYNAMICS_COLLISION_MESH_CONTACTS_H
#define DYNAMICS_COLLISION_MESH_CONTACTS_H

#include "dynamics/collision/part.h"
#include "dynamics/collision/patch_set.h"

// For a mesh and a convex part. Sets all but the owners, and gives the count.
uint32_t collide_mesh(const part* a, const part* b, manifold results[PAIR_MAX_MANIFOLDS]);

#endif
