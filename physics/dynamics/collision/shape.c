#include "dynamics/collision/shape.h"

#include <ode/ode.h>

// Keeps ODE from finding a mass of zero.
static const double LEAST_SIZE = 1e-6;

// Moves the reference point of an inertia away from the centre; a negative mass moves it back.
static void add_offset_inertia(mat3s* inertia, float mass, vec3s offset) {
    for (int column = 0; column < 3; column++) {
        inertia->col[column] = vec3_along(inertia->col[column], offset, -mass * offset.raw[column]);
        inertia->raw[column][column] += mass * glms_vec3_norm2(offset);
    }
}

static mass_properties primitive_mass(const shape_def* shape) {
    const double x = fmax(shape->size.x, LEAST_SIZE);
    const double y = fmax(shape->size.y, LEAST_SIZE);
    const int along_y = 2;
    dMass mass;
    if (shape->type == GPN_SHAPE_BOX) {
        dMassSetBox(&mass, 1.0, x, y, fmax(shape->size.z, LEAST_SIZE));
    } else if (shape->type == GPN_SHAPE_SPHERE) {
        dMassSetSphere(&mass, 1.0, x);
    } else if (shape->type == GPN_SHAPE_CAPSULE) {
        dMassSetCapsule(&mass, 1.0, along_y, x, y);
    } else {
        dMassSetCylinder(&mass, 1.0, along_y, x, y);
    }
    mass_properties result = {.mass = (float)mass.mass};
    for (int axis = 0; axis < 3; axis++) {
        result.inertia.raw[axis][axis] = (float)mass.I[5 * axis];
    }
    return result;
}

// Sums the tetrahedra between the hull's inner point and its faces. The second moment of each is
// that of a twentieth of its mass at each corner, and at the sum of the corners.
static mass_properties hull_mass(const convex_hull* hull) {
    mass_properties result = {0};
    vec3s moment = glms_vec3_zero();
    for (const hull_face* face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint8_t* const corners = &hull->corners[face->first_corner];
        for (uint32_t i = 2; i < face->corner_count; i++) {
            const vec3s a = glms_vec3_sub(hull->vertices[corners[0]], hull->center);
            const vec3s b = glms_vec3_sub(hull->vertices[corners[i - 1]], hull->center);
            const vec3s c = glms_vec3_sub(hull->vertices[corners[i]], hull->center);
            const vec3s points[4] = {a, b, c, glms_vec3_add(a, glms_vec3_add(b, c))};
            const float volume = glms_vec3_dot(a, glms_vec3_cross(b, c)) / 6.0F;
            result.mass += volume;
            moment = vec3_along(moment, points[3], 0.25F * volume);
            for (int j = 0; j < 4; j++) {
                add_offset_inertia(&result.inertia, volume / 20.0F, points[j]);
            }
        }
    }
    const vec3s offset = glms_vec3_divs(moment, result.mass);
    add_offset_inertia(&result.inertia, -result.mass, offset);
    result.center = glms_vec3_add(hull->center, offset);
    return result;
}

// At a density of 1, in the body's frame.
static mass_properties shape_mass(const shape_def* shape) {
    if (shape->type == GPN_SHAPE_MESH || shape->type == GPN_SHAPE_PLANE) {
        return (mass_properties){0};
    }
    mass_properties result =
        shape->type == GPN_SHAPE_HULL ? hull_mass(shape->hull) : primitive_mass(shape);
    const mat3s axes = glms_quat_mat3(shape->local.rotation);
    result.center = pose_apply(shape->local, result.center);
    result.inertia = glms_mat3_mul(glms_mat3_mul(axes, result.inertia), glms_mat3_transpose(axes));
    return result;
}

mass_properties shapes_mass_properties(const shape_def* shapes, uint32_t count, float mass) {
    mass_properties whole = {0};
    for (uint32_t i = 0; i < count; i++) {
        const mass_properties added = shape_mass(&shapes[i]);
        if (!(added.mass > 0.0F)) {
            continue;
        }
        const float share = added.mass / (whole.mass + added.mass);
        const vec3s offset = glms_vec3_sub(added.center, whole.center);
        for (int column = 0; column < 3; column++) {
            whole.inertia.col[column] =
                glms_vec3_add(whole.inertia.col[column], added.inertia.col[column]);
        }
        add_offset_inertia(&whole.inertia, whole.mass * share, offset);
        whole.center = vec3_along(whole.center, offset, share);
        whole.mass += added.mass;
    }
    whole.inertia = glms_mat3_scale(whole.inertia, whole.mass > 0.0F ? mass / whole.mass : 0.0F);
    whole.mass = mass;
    return whole;
}
