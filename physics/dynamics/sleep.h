// Islands that have come to rest sleep, and cost nothing until something touches them.
#ifndef DYNAMICS_SLEEP_H
#define DYNAMICS_SLEEP_H

#include "dynamics/world.h"

// After a step, while `world->islands` is current.
void sleep_update(dynamics* world);

// Keeps each body's time at rest, so an island that was only brushed sleeps again at once.
void sleep_wake_island(rigid_body* body);

// Wakes what lies near a body that does not move by itself.
void sleep_wake_around(const rigid_body* body);

#endif
