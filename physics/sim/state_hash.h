// A hash of all that decides a simulation's future. Names and user data do not.
#ifndef SIM_STATE_HASH_H
#define SIM_STATE_HASH_H

#include "sim/simulation.h"

// Shapes never change, so a body hashes its own once, as it is made.
uint64_t hash_shapes(const shape_def* shapes, uint32_t count);

uint64_t simulation_hash(const simulation* sim);

#endif
