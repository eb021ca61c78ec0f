// What happens to each body on its own, before and after the solve.
#ifndef DYNAMICS_MOTION_H
#define DYNAMICS_MOTION_H

#include "dynamics/world.h"

// Gives kinematic bodies their velocities, and applies drag and gyroscopic turning to the rest.
void motion_begin(dynamics* world);

// Tells the collision space where each moving body is and how far it may get.
void motion_place_colliders(dynamics* world);

// Moves kinematic bodies, and takes runaway ones out of play.
void motion_finish(dynamics* world);

#endif
