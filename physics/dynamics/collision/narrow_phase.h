// Turns pairs of parts into a list of manifolds.
#ifndef DYNAMICS_COLLISION_NARROW_PHASE_H
#define DYNAMICS_COLLISION_NARROW_PHASE_H

#include "base/array.h"
#include "dynamics/collision/pair_cache.h"
#include "dynamics/collision/round_contacts.h"

typedef struct narrow_phase {
    const gpn_allocator* allocator;
    ARRAY(manifold) manifolds;
    round_batch rounds;
    pair_cache cache;
} narrow_phase;

void narrow_phase_release(narrow_phase* self);

void narrow_phase_start(narrow_phase* self);
// False when memory runs out.
bool narrow_phase_add(narrow_phase* self, const part* first, const part* second);
// Completes the list, if every pair was added.
void narrow_phase_finish(narrow_phase* self);

#endif
