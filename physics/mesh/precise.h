// Vectors of doubles, which cglm lacks, for sums and signs that floats would get wrong.
#ifndef MESH_PRECISE_H
#define MESH_PRECISE_H

#include <grapnel/types.h>

#include <math.h>

typedef struct precise {
    double x, y, z;
} precise;

static inline precise precise_of(gpn_vec3 value) {
    return (precise){value.x, value.y, value.z};
}

static inline gpn_vec3 precise_round(precise value) {
    return (gpn_vec3){(float)value.x, (float)value.y, (float)value.z};
}

static inline precise precise_add(precise a, precise b) {
    return (precise){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline precise precise_sub(precise a, precise b) {
    return (precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline precise precise_scale(precise value, double scale) {
    return (precise){value.x * scale, value.y * scale, value.z * scale};
}

// base + direction * scale
static inline precise precise_along(precise base, precise direction, double scale) {
    return precise_add(base, precise_scale(direction, scale));
}

static inline double precise_dot(precise a, precise b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline precise precise_cross(precise a, precise b) {
    return (precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double precise_length(precise value) {
    return sqrt(precise_dot(value, value));
}

// Zero stays zero.
static inline precise precise_unit(precise value) {
    const double length = precise_length(value);
    return length > 0.0 ? precise_scale(value, 1.0 / length) : value;
}

// Some unit vector at right angles to a unit vector.
static inline precise precise_perpendicular(precise unit) {
    const precise other = fabs(unit.y) < 0.8 ? (precise){0.0, 1.0, 0.0} : (precise){0.0, 0.0, -1.0};
    return precise_unit(precise_cross(other, unit));
}

// The normal of a triangle, twice its area long.
static inline precise precise_normal(precise a, precise b, precise c) {
    return precise_cross(precise_sub(b, a), precise_sub(c, a));
}

#endif
