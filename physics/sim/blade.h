// Blades: deciding when one cuts, and letting it through meanwhile.
//
// Contacts are speculative, so a blade would bat a prop away before it got there. A pass therefore
// opens ahead of the step, on a prediction, and stops the two from colliding. The cut starts after
// the step, from the way the blade really went: one that turns back in time cuts nothing.
#ifndef SIM_BLADE_H
#define SIM_BLADE_H

#include "sim/damage.h"

struct blade_pass {
    sim_body* blade;
    sim_body* target;
    // Once the pass has made its cut: the id of the body that was cut, which its pieces share.
    uint64_t cut_body;
    bool needed;
};

// The stages of a tick, before the step and after it.
void blades_open_passes(simulation* sim);
void blades_start_cuts(simulation* sim);

// Lets the pieces go on with the passes of the whole. False when memory runs out.
bool blades_transfer(simulation* sim, const body_split* split);
void blades_forget_body(simulation* sim, const sim_body* body);

#endif
