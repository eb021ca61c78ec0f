// Forces and torques that last for some ticks.
#ifndef SIM_FORCE_H
#define SIM_FORCE_H

#include "sim/sim_body.h"

struct lasting_force {
    uint64_t body;
    uint64_t ticks_left;
    vec3s force; // In world axes.
    vec3s torque;
    vec3s lever; // From the centre of mass, in the body's frame.
};

// `point` is in the world, and stays on the body. It lasts at least one tick.
void force_add(simulation* sim, const sim_body* body, vec3s force, vec3s torque, vec3s point,
               float seconds);

// Forgets those that are spent, and those whose body is disabled or gone.
void forces_prune(simulation* sim);
// A stage of the tick, before the step.
void forces_apply(simulation* sim);

#endif
