// A scene's joints and their motors.
#ifndef IO_SCENE_JOINT_H
#define IO_SCENE_JOINT_H

#include "io/scene/scene.h"

// Each list ends with a null.
extern const char* const JOINT_TYPES[];
extern const char* const JOINT_KINDS[];
extern const char* const AXIS_NAMES[];

typedef struct scene_motors {
    gpn_motor shared; // For each axis that can move and has none of its own.
    bool has_shared;
    gpn_motor own[GPN_AXIS_COUNT];
    uint32_t own_axes; // One bit for each.
} scene_motors;

typedef struct scene_joint {
    gpn_joint_def def; // Without its bodies, anchors and motors.
    scene_part a;
    scene_part b;
    gpn_vec3 anchor;
    gpn_vec3 anchor_a;
    bool has_anchor;
    bool has_anchor_a;
    scene_motors motors;
    bool later;      // An action adds it.
    gpn_joint_id id; // In the populated world, once it is there.
} scene_joint;

// The axes by which files give a joint's position and velocity.
typedef struct axis_span {
    gpn_axis first;
    uint32_t count;
} axis_span;

axis_span joint_type_axes(gpn_joint_type type);

// One bit for each axis that a motor can drive.
uint32_t joint_moving_axes(const gpn_joint_def* def);

// Fails if they name an axis outside `moving_axes`, or if there is none.
gpn_result motors_check(const scene_motors* motors, uint32_t moving_axes);

// Null for an axis that they leave alone.
const gpn_motor* motors_get(const scene_motors* motors, uint32_t moving_axes, gpn_axis axis);

// Each gives null if there is none.
const scene_joint* scene_find_joint(const gpn_scene* scene, const char* name);
const scene_joint* scene_joint_of(const gpn_scene* scene, gpn_joint_id id);

// Its bodies stand as in `frame`. Those that it lacks, or all if it is null, are as they start.
gpn_result scene_joint_create(gpn_world* world, const gpn_frame* frame, scene_joint* joint);

#endif
