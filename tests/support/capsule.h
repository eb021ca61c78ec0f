// A ragdoll's capsules, measured apart from any engine's own collision.
#ifndef SUPPORT_CAPSULE_H
#define SUPPORT_CAPSULE_H

#include "base/pose.h"

typedef struct capsule {
    vec3s start;
    vec3s span;
    float radius;
} capsule;

static inline capsule capsule_of(const gpn_avatar_part* part, gpn_pose body) {
    const pose placed = pose_compose(pose_from_public(body), pose_from_public(part->shape_pose));
    const vec3s span = quat_rotate(placed.rotation, vec3_of(0.0F, part->shape.size.y, 0.0F));
    return (capsule){vec3_along(placed.position, span, -0.5F), span, part->shape.size.x};
}

static inline float fraction_nearest(capsule self, vec3s point) {
    return glm_clamp_zo(glms_vec3_dot(glms_vec3_sub(point, self.start), self.span) /
                        (glms_vec3_norm2(self.span) + 1e-12F));
}

// Negative when they overlap.
static inline float capsules_gap(capsule a, capsule b) {
    const vec3s normal = glms_vec3_cross(a.span, b.span);
    const vec3s across = glms_vec3_cross(glms_vec3_sub(b.start, a.start), b.span);
    const float crossing = glms_vec3_dot(across, normal) / (glms_vec3_norm2(normal) + 1e-20F);
    vec3s on_a = vec3_along(a.start, a.span, glm_clamp_zo(crossing));
    const vec3s on_b = vec3_along(b.start, b.span, fraction_nearest(b, on_a));
    on_a = vec3_along(a.start, a.span, fraction_nearest(a, on_b));
    return glms_vec3_distance(on_a, on_b) - a.radius - b.radius;
}

static inline float capsule_height(capsule self) {
    return self.start.y + fminf(self.span.y, 0.0F) - self.radius;
}

#endif
