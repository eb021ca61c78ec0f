#ifndef GRAPNEL_TYPES_JOINT_H
#define GRAPNEL_TYPES_JOINT_H

#include <grapnel/types/base.h>

typedef uint32_t gpn_joint_type;
enum {
    GPN_JOINT_SPHERICAL = 0, // Twists about the joint's X axis, and swings about its Y and Z.
    GPN_JOINT_REVOLUTE = 1,  // Twists about the joint's X axis.
    GPN_JOINT_FIXED = 2,
};

// The turn of body a's joint frame within body b's. A limit of pi or more is no limit.
typedef struct gpn_joint_limits {
    float twist_min;
    float twist_max;
    float swing_y; // The half-angles of an elliptical cone: the largest turn about Y,
    float swing_z; // and about Z.
} gpn_joint_limits;

typedef struct gpn_joint_def {
    uint32_t size;
    gpn_joint_type type;
    const char* name; // Optional.
    gpn_body_id a;
    gpn_body_id b;           // None holds `a` to the world.
    gpn_vec3 anchor;         // In world coordinates, when the joint is made.
    gpn_vec3 axis;           // The joint's X axis, likewise. Default: +X.
    gpn_joint_limits limits; // Measured from the pose in which it is made. Default: none.
    gpn_bool collide;        // Whether the two bodies collide. Default: false.
    uint32_t reserved;
} gpn_joint_def;

#endif
