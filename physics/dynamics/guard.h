// The last defence against tunnelling. Contacts are found for the travel that each body is expected
// to make, so they miss a wall that a blow or a ricochet turns it towards within the step.
#ifndef DYNAMICS_GUARD_H
#define DYNAMICS_GUARD_H

#include "dynamics/world.h"

// Straight after the group's solve: puts back what has entered a body that stands still. It
// keeps its velocity, so the next step's contacts stop it. False when memory runs out.
bool guard_walls(dynamics* world, const solver_group* group);

#endif
