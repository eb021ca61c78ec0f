#include "sim/body_plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "mesh/mesh.h"
#include "mesh/primitive.h"

#include <stdbool.h>

enum { BOX_CORNERS = 8 };

// A mesh that fills less of its bounds than this is a sheet, and its inertia is rounding noise.
static const double MIN_FILL = 1e-7;

// Of the sum of the three moments of inertia. Only a rod some 300 times its width has less.
static const float MIN_MOMENT_SHARE = 1e-5F;

static bool has_volume(const gpn_mesh* mesh) {
    const gpn_mesh_info* const info = mesh_info(mesh);
    const double size =
        glms_vec3_distance(vec3_from_public(info->bounds_min), vec3_from_public(info->bounds_max));
    return info->closed && info->volume > MIN_FILL * size * size * size;
}

static vec3s half_extents(gpn_shape shape) {
    const gpn_vec3 size = shape.size;
    switch (shape.type) {
    case GPN_SHAPE_BOX:
        return glms_vec3_scale(vec3_from_public(size), 0.5F);
    case GPN_SHAPE_SPHERE:
        return vec3_of(size.x, size.x, size.x);
    case GPN_SHAPE_CAPSULE:
        return vec3_of(size.x, 0.5F * size.y + size.x, size.x);
    case GPN_SHAPE_CYLINDER:
        return vec3_of(size.x, 0.5F * size.y, size.x);
    default:
        return glms_vec3_zero();
    }
}

// Points whose hull holds the shape: its mesh's, or those written to `corners`.
static const gpn_vec3* outer_points(gpn_shape shape, gpn_vec3 corners[BOX_CORNERS],
                                    uint32_t* count) {
    if (shape.mesh) {
        *count = mesh_info(shape.mesh)->arrays.vertex_count;
        return mesh_info(shape.mesh)->arrays.positions;
    }
    const vec3s half = half_extents(shape);
    for (uint32_t i = 0; i < BOX_CORNERS; i++) {
        corners[i] = (gpn_vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                i & 4 ? half.z : -half.z};
    }
    *count = BOX_CORNERS;
    return corners;
}

static const gpn_mesh* retained(const gpn_mesh* mesh) {
    mesh_retain(mesh);
    return mesh;
}

// A needle's moment about its length is lost in the rounding of the other two, and may come out
// negative. Those two are equal, so at a trace of 1 the determinant is a quarter of the third.
static mat3s thicken_needle(mat3s inertia) {
    const float trace = glms_mat3_trace(inertia);
    if (4.0F * glms_mat3_det(glms_mat3_scale(inertia, 1.0F / trace)) < MIN_MOMENT_SHARE) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            inertia.raw[axis][axis] += MIN_MOMENT_SHARE * trace;
        }
    }
    return inertia;
}

gpn_result body_solid_build(const gpn_allocator* allocator, gpn_shape shape, gpn_motion motion,
                            float mass, body_solid* solid) {
    const bool dynamic = motion == GPN_MOTION_DYNAMIC;
    gpn_vec3 corners[BOX_CORNERS];
    uint32_t count = 0;
    const gpn_vec3* const points = outer_points(shape, corners, &count);
    for (uint32_t i = 0; i < count; i++) {
        solid->radius = glm_max(solid->radius, glms_vec3_norm(vec3_from_public(points[i])));
    }
    solid->shape = (shape_def){
        .type = shape.type, .size = vec3_from_public(shape.size), .local = pose_identity()};
    solid->mass = (mass_properties){.mass = mass};

    if (shape.type == GPN_SHAPE_MESH && !dynamic) {
        solid->shape.mesh = retained(shape.mesh);
    } else if (shape.mesh) {
        convex_hull* const hull = memory_allocate(allocator, 1, sizeof *hull);
        solid->shape.type = GPN_SHAPE_HULL;
        solid->shape.hull = hull;
        const gpn_result result = hull ? hull_build(points, count, hull) : error_out_of_memory();
        if (result != GPN_OK) {
            return result;
        }
    }
    if (dynamic) {
        solid->mass = shape.type == GPN_SHAPE_MESH && has_volume(shape.mesh)
                          ? mesh_mass_properties(shape.mesh, mass)
                          : shapes_mass_properties(&solid->shape, 1, mass);
        solid->mass.inertia = thicken_needle(solid->mass.inertia);
    }
    return GPN_OK;
}

void body_solid_release(const gpn_allocator* allocator, body_solid* solid) {
    memory_release(allocator, (void*)solid->shape.hull);
    mesh_release(solid->shape.mesh);
    mesh_release(solid->mesh);
    *solid = (body_solid){0};
}

static blade_outline outline_blade(gpn_blade blade, gpn_shape shape) {
    blade_outline outline = {.from = vec3_from_public(blade.from),
                             .to = vec3_from_public(blade.to)};
    const vec3s along = glms_vec3_normalize(glms_vec3_sub(outline.to, outline.from));
    outline.across = glms_vec3_crossn(glms_vec3_normalize(vec3_from_public(blade.normal)), along);
    gpn_vec3 corners[BOX_CORNERS];
    uint32_t count = 0;
    const gpn_vec3* const points = outer_points(shape, corners, &count);
    for (uint32_t i = 0; i < count; i++) {
        const vec3s offset = glms_vec3_sub(vec3_from_public(points[i]), outline.from);
        const float extent = glms_vec3_dot(offset, outline.across);
        outline.low = glm_min(outline.low, extent);
        outline.high = glm_max(outline.high, extent);
    }
    return outline;
}

static gpn_result add_surface(const gpn_allocator* allocator, const gpn_body_def* def,
                              body_solid* solid) {
    const gpn_mesh* const given = def->mesh ? def->mesh : def->shape.mesh;
    if (given && def->sliceable && !has_volume(given)) {
        return error_set(GPN_ERROR_GEOMETRY,
                         "gpn_body_def.sliceable needs a closed mesh with a volume");
    }
    if (given) {
        solid->mesh = retained(given);
    } else if (def->shape.type != GPN_SHAPE_PLANE) {
        return mesh_create_primitive(def->shape, allocator, &solid->mesh);
    }
    return GPN_OK;
}

gpn_result body_plan_create(const gpn_allocator* allocator, const gpn_body_def* def,
                            body_plan** plan) {
    body_plan* const made = memory_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return error_out_of_memory();
    }
    *made = (body_plan){
        .name = memory_copy_string(allocator, def->name),
        .motion = def->motion,
        .pose = pose_from_public(def->pose),
        .velocity = vec3_from_public(def->velocity),
        .angular_velocity = vec3_from_public(def->angular_velocity),
        .filter = COLLIDE_WITH_ALL,
        .settings = {.user_data = def->user_data,
                     .grab = *def->grab,
                     .friction = def->friction,
                     .restitution = def->restitution,
                     .linear_drag = def->linear_drag,
                     .angular_drag = def->angular_drag,
                     .slice_min_speed = def->slice_min_speed,
                     .grabbable = def->grabbable != 0,
                     .sliceable = def->sliceable != 0},
        .has_blade =
            !glms_vec3_eqv(vec3_from_public(def->blade.from), vec3_from_public(def->blade.to)),
    };
    if (made->has_blade) {
        made->blade = outline_blade(def->blade, def->shape);
    }
    gpn_result result =
        made->name ? add_surface(allocator, def, &made->solid) : error_out_of_memory();
    if (result == GPN_OK) {
        result = body_solid_build(allocator, def->shape, def->motion, def->mass, &made->solid);
    }
    if (result != GPN_OK) {
        body_plan_destroy(allocator, made);
        return result;
    }
    *plan = made;
    return GPN_OK;
}

void body_plan_destroy(const gpn_allocator* allocator, body_plan* plan) {
    body_solid_release(allocator, &plan->solid);
    memory_release(allocator, plan->name);
    memory_release(allocator, plan);
}
