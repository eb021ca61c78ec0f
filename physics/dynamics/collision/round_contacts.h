// Spheres and capsules, which ragdolls are made of, have closed forms.
#ifndef DYNAMICS_COLLISION_ROUND_CONTACTS_H
#define DYNAMICS_COLLISION_ROUND_CONTACTS_H

#include "dynamics/collision/collision.h"
#include "dynamics/collision/part.h"
#include "dynamics/wide/wide.h"

// Pairs are tested a lane each, since most turn out to be apart and branches would be guessed
// wrong.
typedef struct round_batch {
    uint32_t count;
    const part* a[LANES];
    const part* b[LANES];
} round_batch;

// Both set normals and points. This one reads every lane, and gives a bit for each that has points.
uint32_t collide_rounds(const round_batch* batch, manifold results[LANES]);
void collide_plane_round(const part* a, const part* b, manifold* result);

#endif
