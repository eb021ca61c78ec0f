#include "dynamics/collision/ode_runtime.h"

#include <ode/ode.h>
#include <pthread.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static bool started;

// ODE is never closed, since the host may be using it too.
static void start_once(void) {
    started = dInitODE2(0) != 0;
}

bool ode_start(void) {
    // Only ODE's triangle meshes need more than the basic data, and they are not used.
    return pthread_once(&once, start_once) == 0 && started &&
           dAllocateODEDataForThread(dAllocateFlagBasicData) != 0;
}
