#ifndef DYNAMICS_HASH_H
#define DYNAMICS_HASH_H

#include "dynamics/dynamics.h"

// Of all that the next step reads, with the impulses that it starts from, except for the bodies'
// shapes and filters.
uint64_t dynamics_hash(const dynamics* world);

#endif
