// Vectors and quaternions, one in each lane.
#ifndef DYNAMICS_WIDE_VECTOR_H
#define DYNAMICS_WIDE_VECTOR_H

#include "base/pose.h"
#include "dynamics/wide/wide.h"

typedef struct wide3 {
    wide x, y, z;
} wide3;

typedef struct wide_quat {
    wide3 axis;
    wide w;
} wide_quat;

WIDE_INLINE wide3 wide3_all(vec3s value) {
    return (wide3){wide_all(value.x), wide_all(value.y), wide_all(value.z)};
}

WIDE_INLINE vec3s wide3_lane(const wide3* vector, uint32_t lane) {
    return vec3_of(vector->x[lane], vector->y[lane], vector->z[lane]);
}

WIDE_INLINE void wide3_set_lane(wide3* vector, uint32_t lane, vec3s value) {
    vector->x[lane] = value.x;
    vector->y[lane] = value.y;
    vector->z[lane] = value.z;
}

WIDE_INLINE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

WIDE_INLINE wide3 wide3_sub(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

WIDE_INLINE wide3 wide3_scale(wide3 vector, wide scale) {
    return (wide3){vector.x * scale, vector.y * scale, vector.z * scale};
}

// base + direction * scale
WIDE_INLINE wide3 wide3_along(wide3 base, wide3 direction, wide scale) {
    return wide3_add(base, wide3_scale(direction, scale));
}

WIDE_INLINE wide wide3_dot(wide3 a, wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

WIDE_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WIDE_INLINE wide wide3_length(wide3 vector) {
    return wide_sqrt(wide3_dot(vector, vector));
}

WIDE_INLINE wide3 wide3_limit(wide3 vector, wide max_length) {
    return wide3_scale(vector, wide_shrink_to(wide3_length(vector), max_length));
}

WIDE_INLINE wide3 wide3_select(wide_mask condition, wide3 when_true, wide3 when_false) {
    return (wide3){wide_select(condition, when_true.x, when_false.x),
                   wide_select(condition, when_true.y, when_false.y),
                   wide_select(condition, when_true.z, when_false.z)};
}

WIDE_INLINE versors wide_quat_lane(const wide_quat* rotation, uint32_t lane) {
    const vec3s axis = wide3_lane(&rotation->axis, lane);
    return (versors){{axis.x, axis.y, axis.z, rotation->w[lane]}};
}

WIDE_INLINE void wide_quat_set_lane(wide_quat* rotation, uint32_t lane, versors value) {
    wide3_set_lane(&rotation->axis, lane, vec3_of(value.x, value.y, value.z));
    rotation->w[lane] = value.w;
}

WIDE_INLINE wide_quat wide_quat_select(wide_mask condition, wide_quat when_true,
                                       wide_quat when_false) {
    return (wide_quat){wide3_select(condition, when_true.axis, when_false.axis),
                       wide_select(condition, when_true.w, when_false.w)};
}

WIDE_INLINE wide_quat wide_quat_mul(wide_quat a, wide_quat b) {
    const wide3 axis =
        wide3_along(wide3_along(wide3_cross(a.axis, b.axis), b.axis, a.w), a.axis, b.w);
    return (wide_quat){axis, a.w * b.w - wide3_dot(a.axis, b.axis)};
}

WIDE_INLINE wide_quat wide_quat_inverse(wide_quat rotation) {
    return (wide_quat){rotation.axis, -rotation.w};
}

WIDE_INLINE wide3 wide_quat_rotate(wide_quat rotation, wide3 vector) {
    const wide3 half = wide3_cross(rotation.axis, vector);
    const wide3 twice = wide3_add(half, half);
    return wide3_add(wide3_along(vector, twice, rotation.w), wide3_cross(rotation.axis, twice));
}

// Applies a small turn, given as axis times angle in world axes.
WIDE_INLINE wide_quat wide_quat_turned(wide_quat rotation, wide3 turn) {
    // The series of tan(angle / 2) / angle.
    const wide tangent = 0.5F + wide3_dot(turn, turn) * (1.0F / 24.0F);
    const wide_quat step = {wide3_scale(turn, tangent), wide_all(1.0F)};
    const wide_quat turned = wide_quat_mul(step, rotation);
    const wide scale = 1.0F / wide_sqrt(wide3_dot(turned.axis, turned.axis) + turned.w * turned.w);
    return (wide_quat){wide3_scale(turned.axis, scale), turned.w * scale};
}

#endif
