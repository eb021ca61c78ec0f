// Islands that have come to rest sleep, and cost nothing until something touches them.
#ifndef DYNAMICS_SLEEP_H
#define DYNAMICS_SLEEP_H

#include "dynamics/world.h"

// Straight after the group's solve.
void sleep_time_group(const dynamics* world, const solver_group* group);

// After a step, while `world->islands` is current.
void sleep_update(dynamics* world);

// Keeps each body's time at rest, so an island that was only brushed sleeps again at once.
void sleep_wake_island(rigid_body* body);

// Wakes it, and starts its time at rest anew.
void sleep_keep_awake(rigid_body* body);

// Wakes what lies near a body that does not move by itself.
void sleep_wake_around(const rigid_body* body);

#endif
