// The object behind gpn_frame: a copy of the simulation, made to be filled again and again.
//
// Names, meshes and lists are copied only when the simulation's revision has changed. On any other
// tick, filling it writes the moving values alone and allocates nothing.
#ifndef CORE_SNAPSHOT_H
#define CORE_SNAPSHOT_H

#include "sim/simulation.h"

typedef struct snapshot {
    gpn_frame frame; // First, so that a frame's address is its snapshot's.
    uint64_t revision;
    ARRAY(gpn_body_state) bodies;  // By rising id.
    ARRAY(gpn_joint_state) joints; // Likewise.
    ARRAY(gpn_ragdoll_state) ragdolls;
    ARRAY(gpn_hand_state) hands;
    ARRAY(gpn_event) events;
    ARRAY(char) names;

    // The pool's own, under its lock.
    struct frame_pool* pool;
    struct snapshot* next_idle;
    uint32_t references;
} snapshot;

static inline const snapshot* snapshot_of(const gpn_frame* frame) {
    return (const snapshot*)frame;
}

// False when memory runs out. It may be filled again even so.
bool snapshot_fill(snapshot* self, const simulation* sim);
void snapshot_destroy(snapshot* self, const gpn_allocator* allocator);

// Both give null when there is none.
const gpn_body_state* snapshot_find_body(const snapshot* self, uint64_t id);
const gpn_joint_state* snapshot_find_joint(const snapshot* self, uint64_t id);

#endif
