#include "sim/body_plan.h"

#include "base/error.h"
#include "base/memory.h"

static void widen_outline(blade_outline* outline, const gpn_placed_shape* placed) {
    gpn_vec3 corners[BOX_CORNERS];
    uint32_t count = 0;
    const gpn_vec3* const points = shape_outer_points(placed->shape, corners, &count);
    for (uint32_t i = 0; i < count; i++) {
        const vec3s point = pose_apply(pose_from_public(placed->pose), vec3_from_public(points[i]));
        const float extent = glms_vec3_dot(glms_vec3_sub(point, outline->from), outline->across);
        outline->low = glm_min(outline->low, extent);
        outline->high = glm_max(outline->high, extent);
    }
}

static blade_outline outline_blade(const gpn_body_def* def) {
    blade_outline outline = {.from = vec3_from_public(def->blade.from),
                             .to = vec3_from_public(def->blade.to)};
    const vec3s along = glms_vec3_normalize(glms_vec3_sub(outline.to, outline.from));
    outline.across =
        glms_vec3_crossn(glms_vec3_normalize(vec3_from_public(def->blade.normal)), along);
    for (uint32_t i = 0; i < def->shape_count; i++) {
        widen_outline(&outline, &def->shapes[i]);
    }
    return outline;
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
        .object = def->object.value,
        .settings = {.user_data = def->user_data,
                     .grab = *def->grab,
                     .filter = {.group = def->group, .mask = def->mask},
                     .extra_iterations = def->extra_iterations,
                     .max_spin = def->max_angular_speed,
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
        made->blade = outline_blade(def);
    }
    const gpn_result result =
        made->name ? body_solid_build(allocator, def, &made->solid) : error_out_of_memory();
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
