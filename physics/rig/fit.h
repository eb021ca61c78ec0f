// Fits a ragdoll to a mapped figure.
#ifndef RIG_FIT_H
#define RIG_FIT_H

#include "rig/humanoid.h"

// A figure in avatar space, divided between the bodies.
typedef struct stance {
    const figure* body;
    const bone_map* map;
    const uint8_t* bone_roles;     // The body that each bone follows.
    vec3s origins[GPN_ROLE_COUNT]; // Where each body joins its parent.
    pose from_model;               // What moved the figure into avatar space.
    float height;
} stance;

// Moves `body` into avatar space, and writes a role for each of its bones.
stance stance_take(figure* body, const bone_map* map, uint8_t* bone_roles);

// The way that a foot points, level with the floor.
vec3s stance_foot_direction(const stance* standing, gpn_role foot);

// Each fills its own fields of every part. A part's frame has the axes of avatar space.
gpn_result fit_capsules(const stance* standing, gpn_avatar_part parts[GPN_ROLE_COUNT]);
void fit_joints(const stance* standing, gpn_avatar_part parts[GPN_ROLE_COUNT]);

#endif
