#ifndef GRAPNEL_TYPES_HAND_H
#define GRAPNEL_TYPES_HAND_H

#include <grapnel/types/base.h>

// How a hand holds a body: a spring and damper at the grab point, with a force limit. For a body
// of mass m, the stiffness is mass_scale * m * (2 pi frequency)^2; inertia scales likewise.
typedef struct gpn_grab_def {
    uint32_t size;
    float mass_scale;
    float frequency; // In hertz.
    float damping_ratio;
    // A spike of drag on the body's motion relative to the hand, per second. It fades to nothing
    // over the first `drag_seconds` of the grab.
    float linear_drag;
    float angular_drag;
    float drag_seconds;
    float max_force;
    float max_torque;
    float break_distance; // The hand lets go when the grab point is this far from its place.
} gpn_grab_def;

typedef struct gpn_hand_def {
    uint32_t size;
    float reach;      // A squeeze grabs the nearest body within this distance. Default: 0.08.
    const char* name; // Of the body that shows the hand in frames. Default: "hand".
    uint64_t user_data;
} gpn_hand_def;

// One sample of a controller. A tick interpolates between the samples around its own time, so a
// whole script may be sent ahead. Past the last sample the hand holds still, or follows
// `velocity` for up to 50 ms.
typedef struct gpn_hand_input {
    uint32_t size;
    gpn_bool tracked; // If not, only `time` is read, and the hand stays as it is. Default: true.
    double time;      // In world time, not before the last sample. Default: -1, the next tick.
    gpn_pose pose;    // OpenXR's grip pose.
    float grip;       // From 0 to 1. The hand closes above 0.6 and opens below 0.4.
    gpn_bool has_velocity;
    gpn_vec3 velocity;
    gpn_vec3 angular_velocity; // In world axes.
    uint32_t reserved;
} gpn_hand_input;

#endif
