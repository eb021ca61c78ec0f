// The bodies of one group, in blocks with one body to a lane. A body's slot is block * LANES +
// lane, and is kept in its `index`. Block 0 is empty, for lanes that have nothing to do.
#ifndef DYNAMICS_ARTICULATED_BODIES_H
#define DYNAMICS_ARTICULATED_BODIES_H

#include "dynamics/wide/matrix.h"
#include "dynamics/wide/records.h"
#include "dynamics/world.h"

typedef struct substep {
    float seconds;
    float rate;
    float elapsed; // Since the step began.
} substep;

typedef struct body_block {
    wide3 center;
    wide_quat rotation;
    wide mass;              // 0 for a body that nothing pushes.
    wide_symmetric inertia; // In world axes, as the step begins.
    wide least_inertia;
    wide lent_inertia;       // In the last substep.
    struct link_lanes* link; // Where the bodies are links of trees.
    rigid_body* owners[LANES];
    uint32_t count; // Lanes past this repeat the first, and are not written back.
} body_block;

typedef struct solver_bodies {
    ARRAY(body_block) blocks;
    // Two entries for each slot, since constraints gather any four bodies.
    ARRAY(quad) velocities;
    ARRAY(quad) mobilities;
    ARRAY(quad) kicks;     // What gravity and applied forces add to the velocities in a substep.
    uint32_t shared_block; // The one that lone bodies are filling.
} solver_bodies;

typedef struct velocity_lanes {
    wide3 linear;
    wide3 angular;
} velocity_lanes;

typedef struct mobility_lanes {
    wide inverse_mass;
    wide_symmetric inverse_inertia;
} mobility_lanes;

// Makes room, so that the two functions below cannot fail.
bool bodies_begin(solver_bodies* self, const gpn_allocator* allocator, uint32_t most_blocks);
// Gives the block.
uint32_t bodies_add_block(solver_bodies* self, rigid_body* const owners[LANES], uint32_t count);
// A body that nothing pushes may be added any number of times.
void bodies_add_one(solver_bodies* self, rigid_body* body);

void bodies_load(solver_bodies* self, vec3s gravity, float seconds);
void bodies_accelerate(solver_bodies* self);
void bodies_integrate(solver_bodies* self, float seconds);
void bodies_store(const solver_bodies* self);
void bodies_free(solver_bodies* self, const gpn_allocator* allocator);

WIDE_INLINE velocity_lanes velocities_gather(const solver_bodies* self,
                                             const uint32_t slots[LANES]) {
    const quad* const table = self->velocities.items;
    return (velocity_lanes){wide4_gather(table, 2, slots).xyz,
                            wide4_gather(table + 1, 2, slots).xyz};
}

WIDE_INLINE void velocities_scatter(solver_bodies* self, const uint32_t slots[LANES],
                                    velocity_lanes value) {
    quad* const table = self->velocities.items;
    wide4_scatter(table, 2, slots, (wide4){value.linear, value.linear.z});
    wide4_scatter(table + 1, 2, slots, (wide4){value.angular, value.angular.z});
}

WIDE_INLINE void slots_of_block(uint32_t block, uint32_t slots[LANES]) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        slots[lane] = block * LANES + lane;
    }
}

WIDE_INLINE velocity_lanes velocities_of_block(const solver_bodies* self, uint32_t block) {
    uint32_t slots[LANES];
    slots_of_block(block, slots);
    return velocities_gather(self, slots);
}

WIDE_INLINE void velocities_set_block(solver_bodies* self, uint32_t block, velocity_lanes value) {
    uint32_t slots[LANES];
    slots_of_block(block, slots);
    velocities_scatter(self, slots, value);
}

WIDE_INLINE wide3 velocity_at(velocity_lanes velocity, wide3 lever) {
    return wide3_add(velocity.linear, wide3_cross(velocity.angular, lever));
}

WIDE_INLINE mobility_lanes mobilities_gather(const solver_bodies* self,
                                             const uint32_t slots[LANES]) {
    const wide4 first = wide4_gather(self->mobilities.items, 2, slots);
    const wide4 second = wide4_gather(self->mobilities.items + 1, 2, slots);
    return (mobility_lanes){
        first.w, {first.xyz.x, first.xyz.y, first.xyz.z, second.xyz.x, second.xyz.y, second.xyz.z}};
}

#endif
