// The trees of one group, with those of one shape side by side in lanes.
#ifndef DYNAMICS_ARTICULATED_TREES_H
#define DYNAMICS_ARTICULATED_TREES_H

#include "dynamics/articulated/link.h"

typedef struct solver_trees {
    ARRAY(tree_batch) batches;
    ARRAY(link_lanes) links;
    ARRAY(held_link) grips;
} solver_trees;

// Gives each link a block of bodies.
bool trees_schedule(solver_trees* self, solver_bodies* bodies, const solver_group* group,
                    const dynamics* world);
void trees_prepare(solver_trees* self, const solver_bodies* bodies);
void trees_store(const solver_trees* self);
void trees_free(solver_trees* self, const gpn_allocator* allocator);

#endif
