// Questions about colliders where they were last placed.
#ifndef DYNAMICS_COLLISION_QUERY_H
#define DYNAMICS_COLLISION_QUERY_H

#include "dynamics/collision/collision.h"

typedef struct ray_hit {
    vec3s point;
    vec3s normal;
    float fraction; // Of the way along the segment; 0 when it starts inside.
} ray_hit;

// Visits the owner of each enabled collider whose bounds touch the box, once.
void collision_visit_box(collision_space* space, vec3s low, vec3s high,
                         void (*visit)(void* owner, void* context), void* context);

// The nearest point of the solid: `point` itself when that is inside.
vec3s collider_nearest_point(const collider* self, vec3s point);

bool collider_cast_ray(const collider* self, vec3s from, vec3s to, ray_hit* hit);

// Whether the solid touches the convex hull of up to 8 points, such as a blade's swept area.
bool collider_touches_points(const collider* self, const vec3s* points, uint32_t count);

// Whether two colliders are nearer than `distance`, whatever their filters say.
bool colliders_within(const collider* a, const collider* b, float distance);

#endif
