#include "base/error.h"
#include "core/definition.h"
#include "core/world.h"

#include <grapnel/world.h>

static const gpn_joint_def DEFAULT_JOINT = {
    .size = sizeof(gpn_joint_def), .axis.x = 1.0F, .limits = {-GLM_PIf, GLM_PIf, GLM_PIf, GLM_PIf}};

void gpn_joint_def_init(gpn_joint_def* def, uint32_t size) {
    definition_init(def, size, &DEFAULT_JOINT, sizeof DEFAULT_JOINT);
}

// Also brings "no limit" down to pi.
static bool check_limits(gpn_joint_limits* limits) {
    const bool valid =
        check_range(limits->twist_min, -INFINITY, GLM_PIf, "gpn_joint_def.limits.twist_min") &&
        check_range(limits->twist_max, fmaxf(limits->twist_min, -GLM_PIf), INFINITY,
                    "gpn_joint_def.limits.twist_max") &&
        check_range(limits->swing_y, 0.0, INFINITY, "gpn_joint_def.limits.swing_y") &&
        check_range(limits->swing_z, 0.0, INFINITY, "gpn_joint_def.limits.swing_z");
    *limits =
        (gpn_joint_limits){fmaxf(limits->twist_min, -GLM_PIf), fminf(limits->twist_max, GLM_PIf),
                           fminf(limits->swing_y, GLM_PIf), fminf(limits->swing_z, GLM_PIf)};
    return valid;
}

static bool check_joint_def(gpn_joint_def* def, const gpn_joint_def* given) {
    return definition_read(def, sizeof *def, given, "gpn_joint_def") == GPN_OK &&
           check_range(def->type, 0, GPN_JOINT_FIXED, "gpn_joint_def.type") &&
           check_name(&def->name, "", "gpn_joint_def.name") &&
           check_vector(def->anchor, MAX_DISTANCE, "gpn_joint_def.anchor") &&
           check_direction(&def->axis, "gpn_joint_def.axis") && check_limits(&def->limits);
}

static gpn_result check_bodies(gpn_world* world, const gpn_joint_def* def) {
    id_traits a = 0;
    id_traits b = 0;
    gpn_result result =
        inbox_look_up(&world->inbox, def->a.value, TRAIT_BODY, "gpn_joint_def.a", &a);
    if (result == GPN_OK && def->b.value != 0) {
        result = inbox_look_up(&world->inbox, def->b.value, TRAIT_BODY, "gpn_joint_def.b", &b);
    }
    if (result != GPN_OK) {
        return result;
    }
    if (def->a.value == def->b.value) {
        return error_set(GPN_ERROR_ARGUMENT, "gpn_joint_def.a and .b are the same body");
    }
    if (!((a | b) & TRAIT_DYNAMIC)) {
        return error_set(GPN_ERROR_ARGUMENT, "gpn_joint_def.a or .b must be a dynamic body");
    }
    return GPN_OK;
}

// The shortest turn from +X to the axis; cglm's own is coarse near both ends of the range.
static versors turn_to_axis(gpn_vec3 axis) {
    const float off_axis = hypotf(axis.y, axis.z);
    const vec3s pivot = off_axis > 1e-6F ? vec3_of(0.0F, -axis.z / off_axis, axis.y / off_axis)
                                         : vec3_of(0.0F, 1.0F, 0.0F);
    return quat_turned(pose_identity().rotation, glms_vec3_scale(pivot, atan2f(off_axis, axis.x)));
}

gpn_result gpn_joint_create(gpn_world* world, const gpn_joint_def* def, gpn_joint_id* id) {
    gpn_joint_def full = DEFAULT_JOINT;
    if (!check_present(world, "world") || !check_joint_def(&full, def)) {
        return GPN_ERROR_ARGUMENT;
    }
    const gpn_result result = check_bodies(world, &full);
    if (result != GPN_OK) {
        return result;
    }
    const joint_plan plan = {.type = full.type,
                             .collide = full.collide != 0,
                             .a = full.a.value,
                             .b = full.b.value,
                             .frame = {vec3_from_public(full.anchor), turn_to_axis(full.axis)},
                             .limits = full.limits};
    return inbox_create(&world->inbox, (command){COMMAND_JOINT_CREATE, .joint = plan}, TRAIT_JOINT,
                        id ? &id->value : NULL);
}

gpn_result gpn_joint_destroy(gpn_world* world, gpn_joint_id id) {
    return world_remove(world, (command){COMMAND_JOINT_DESTROY, .id = id.value}, TRAIT_JOINT);
}
