// Hits: the impacts of a step, relayed to objects as one event for each pair that met.
#ifndef SIM_HITS_H
#define SIM_HITS_H

#include "sim/sim_body.h"

struct merged_hit {
    const impact* hardest;
    float impulse; // Of them all.
};

// A stage of the tick, straight after the step.
void hits_report(simulation* sim);

#endif
