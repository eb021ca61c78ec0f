// What happens to each body on its own, before and after the solve.
#ifndef DYNAMICS_MOTION_H
#define DYNAMICS_MOTION_H

#include "dynamics/world.h"

// Gives kinematic bodies their velocities, and applies drag and gyroscopic turning to the rest.
void motion_begin(dynamics* world);

// Notes where a body sets out from, and tells the collision space how far it may get.
void motion_depart(rigid_body* body);

// Straight after the group's solve, while its bodies are in the cache.
void motion_finish_group(const dynamics* world, const solver_group* group);

// Moves kinematic bodies, and takes runaway ones out of play.
void motion_finish(dynamics* world);

#endif
