// Joints outside the trees. They iterate like contacts, one row at a time.
#ifndef DYNAMICS_ARTICULATED_LOOPS_H
#define DYNAMICS_ARTICULATED_LOOPS_H

#include "dynamics/articulated/bodies.h"
#include "dynamics/articulated/schedule.h"

typedef struct solver_loops {
    schedule order;
    ARRAY(struct loop_lanes) lanes;
} solver_loops;

// Adds the fixed bodies that the joints need, before the bodies are loaded.
bool loops_schedule(solver_loops* self, solver_bodies* bodies, const solver_group* group,
                    const gpn_allocator* allocator);
// Builds the rows for the present poses, and applies the last substep's impulses.
void loops_warm_start(solver_loops* self, solver_bodies* bodies, substep step);
// With `relax`, it takes back the speed that correcting errors gave.
void loops_solve(solver_loops* self, solver_bodies* bodies, bool relax);
// At the end of a substep.
void loops_record(solver_loops* self);
void loops_store(const solver_loops* self);
void loops_free(solver_loops* self, const gpn_allocator* allocator);

#endif
