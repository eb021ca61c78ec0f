#ifndef DYNAMICS_JOINT_H
#define DYNAMICS_JOINT_H

#include "dynamics/dynamics.h"

typedef struct joint joint;

typedef struct joint_def {
    gpn_joint_type type;
    rigid_body* a;
    rigid_body* b; // Null is the world.
    pose frame_a;  // In each body's frame.
    pose frame_b;
    gpn_joint_limits limits;
    // Leave it true where the bodies' filters already keep them apart: that is cheaper.
    bool collide;
    // The share of the pair's relative spin that is lost each second, as in living tissue.
    float damping;
} joint_def;

// Null when memory runs out. Both wake the bodies.
joint* joint_create(dynamics* world, const joint_def* def);
void joint_destroy(joint* self);

#endif
