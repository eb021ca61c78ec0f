// ODE's start-up, which is shared by everything in the process.
#ifndef DYNAMICS_COLLISION_ODE_RUNTIME_H
#define DYNAMICS_COLLISION_ODE_RUNTIME_H

#include <stdbool.h>

// Call before using ODE on any thread; later calls cost little. False when memory runs out.
bool ode_start(void);

#endif
