// The joints that a user makes. Those inside a ragdoll belong to it.
#ifndef SIM_SIM_JOINT_H
#define SIM_SIM_JOINT_H

#include "sim/damage.h"

typedef struct joint_plan {
    gpn_joint_type type;
    bool collide;
    uint64_t a;
    uint64_t b; // 0 is the world.
    pose frame; // In the world.
    gpn_joint_limits limits;
} joint_plan;

// A joint that cannot be made is retired with a warning.
void sim_joint_create(simulation* sim, uint64_t id, const joint_plan* plan);
void sim_joint_destroy(simulation* sim, uint64_t id);

// Destroys the joints of a body.
void sim_joints_detach(simulation* sim, const sim_body* body);
// Moves each joint of a cut body to the piece that holds its anchor.
void sim_joints_transfer(simulation* sim, const body_split* split);

#endif
