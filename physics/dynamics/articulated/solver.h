// The default solver: substeps, in each of which joint trees are solved directly while contacts
// and loop-closing joints iterate. It keeps only scratch memory from step to step.
#ifndef DYNAMICS_ARTICULATED_SOLVER_H
#define DYNAMICS_ARTICULATED_SOLVER_H

#include "dynamics/world.h"

typedef struct articulated_solver articulated_solver;

articulated_solver* articulated_create(const dynamics* world);
// Accepts null.
void articulated_destroy(articulated_solver* solver);

// Moves the group by one step. False when memory runs out; then it has not moved.
bool articulated_solve(articulated_solver* solver, const solver_group* group);

#endif
