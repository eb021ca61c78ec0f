// A body with all its slow preparation done. These functions need no simulation, so the caller's
// thread or a worker runs them, and the tick only copies the result.
#ifndef SIM_BODY_PLAN_H
#define SIM_BODY_PLAN_H

#include "dynamics/collision/collision.h"

static const collision_filter COLLIDE_WITH_ALL = {.group = 1, .mask = UINT32_MAX};
static const float DEFAULT_FRICTION = 0.6F;
static const float MIN_BLADE_LENGTH = 0.001F;

// A blade as a flat rectangle in its body's frame: the span, widened to the whole collider.
typedef struct blade_outline {
    vec3s from;
    vec3s to;
    vec3s across; // A unit vector in the flat, square to the span.
    float low;    // The collider's extent along `across`, measured from the span.
    float high;
} blade_outline;

// What pieces inherit.
typedef struct body_settings {
    uint64_t user_data;
    gpn_grab_def grab;
    float friction;
    float restitution;
    float linear_drag;
    float angular_drag;
    float slice_min_speed;
    bool grabbable;
    bool sliceable;
} body_settings;

// A body's matter, in its own frame. It owns its hull and a reference to each mesh.
typedef struct body_solid {
    const gpn_mesh* mesh; // What is drawn and cut, or null.
    shape_def shape;
    mass_properties mass; // Only the total, for a body that is not dynamic.
    float radius;         // Of a ball about the origin that holds the collider.
} body_solid;

typedef struct body_plan {
    char* name;
    gpn_motion motion;
    pose pose;
    vec3s velocity;
    vec3s angular_velocity;
    collision_filter filter;
    body_settings settings;
    body_solid solid;
    bool has_blade;
    blade_outline blade;
} body_plan;

// `def` holds checked values, with a name and a grab.
gpn_result body_plan_create(const gpn_allocator* allocator, const gpn_body_def* def,
                            body_plan** plan);
void body_plan_destroy(const gpn_allocator* allocator, body_plan* plan);

// Fills a zeroed solid. Release it after a failure too.
gpn_result body_solid_build(const gpn_allocator* allocator, gpn_shape shape, gpn_motion motion,
                            float mass, body_solid* solid);
void body_solid_release(const gpn_allocator* allocator, body_solid* solid);

#endif
