// Damage: jobs go out to the host, and at one point in the tick their pieces replace the body.
#ifndef SIM_DAMAGE_H
#define SIM_DAMAGE_H

#include "sim/cut_job.h"
#include "sim/sim_body.h"

// A body and the pieces that are about to replace it.
typedef struct body_split {
    const cut_job* job;
    sim_body* whole;
    sim_body* pieces[CUT_PIECES];
} body_split;

// Starts a cut by a plane in the body's frame. `blade` may be 0.
void damage_slice(simulation* sim, sim_body* body, vec3s point, vec3s normal, uint64_t blade);

// Commits the jobs that are due and finished.
void damage_commit(simulation* sim);

// The piece that holds a frame of the whole body. The frame is rewritten as that piece sees it.
sim_body* body_split_carry(const body_split* split, pose* frame);

#endif
