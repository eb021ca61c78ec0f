// The actions that change joints.
#include "io/scene/action.h"
#include "io/spelling.h"

#include <grapnel/grapnel.h>

#include <stdlib.h>
#include <string.h>

typedef struct found_joint {
    gpn_joint_id id;
    gpn_joint_type type;
    uint32_t moving_axes;
} found_joint;

static gpn_result fail_unknown(const gpn_scene* scene, const char* name) {
    spelling search = {.typed = name};
    for (uint32_t index = 0; index < scene->joints.count; index++) {
        spelling_offer(&search, ((const scene_joint*)scene->joints.entries[index])->def.name);
    }
    return spelling_is_close(&search)
               ? gpn_error_set(GPN_ERROR_STATE, "no joint is named \"%s\"; did you mean \"%s\"?",
                               name, search.nearest)
               : gpn_error_set(GPN_ERROR_STATE, "no joint is named \"%s\"", name);
}

// A bone's name stands for its joint to its parent.
static gpn_result find_joint(const performance* now, const char* name, found_joint* found) {
    const scene_joint* const joint = scene_find_joint(now->scene, name);
    const scene_part bone = scene_find_part(now->scene, name);
    if (joint) {
        *found = (found_joint){joint->id, joint->def.type, joint_moving_axes(&joint->def)};
    } else if (bone.item && bone.role < GPN_ROLE_COUNT && bone.role != GPN_ROLE_HIPS) {
        const gpn_avatar_part* const part =
            gpn_avatar_get_info(bone.item->ragdoll.avatar)->parts[bone.role];
        const gpn_joint_def def = {.type = part->joint, .limits = part->limits};
        *found = (found_joint){.type = def.type, .moving_axes = joint_moving_axes(&def)};
        // A ragdoll that is not there leaves no id, which is reported below.
        gpn_ragdoll_get_joint(now->world, bone.item->ragdoll_id, bone.role, &found->id);
    } else {
        return fail_unknown(now->scene, name);
    }
    gpn_joint_state state;
    if (found->id.value == 0 ||
        gpn_joint_read(now->world, found->id, &state, sizeof state) == GPN_ERROR_STALE_ID) {
        return gpn_error_set(GPN_ERROR_STATE, "the joint \"%s\" is not there now", name);
    }
    return GPN_OK;
}

gpn_result act_remove_joint(const performance* now) {
    found_joint joint = {0};
    const gpn_result result = find_joint(now, now->action->target, &joint);
    return result == GPN_OK ? gpn_joint_destroy(now->world, joint.id) : result;
}

gpn_result act_set_motors(const performance* now) {
    const scene_motors* const motors = &now->action->motors;
    found_joint joint = {0};
    gpn_result result = find_joint(now, now->action->target, &joint);
    result = result == GPN_OK ? motors_check(motors, joint.moving_axes) : result;
    for (gpn_axis axis = 0; axis < GPN_AXIS_COUNT && result == GPN_OK; axis++) {
        const gpn_motor* const motor = motors_get(motors, joint.moving_axes, axis);
        result = motor ? gpn_joint_set_motor(now->world, joint.id, axis, *motor) : GPN_OK;
    }
    return result;
}

static gpn_result overwrite(const char* name, axis_span span, const axis_values* given,
                            float* axes) {
    if (given->count != 0 && given->count != span.count) {
        return gpn_error_set(GPN_ERROR_ARGUMENT, "the joint \"%s\" takes %u number%s, not %u", name,
                             span.count, span.count == 1 ? "" : "s", given->count);
    }
    memcpy(axes + span.first, given->values, given->count * sizeof *axes);
    return GPN_OK;
}

static gpn_result fill_coordinates(const performance* now, const joint_setting* setting,
                                   gpn_joint_coordinates* coordinates) {
    found_joint joint = {0};
    gpn_result result = find_joint(now, setting->name, &joint);
    if (result != GPN_OK) {
        return result;
    }
    coordinates->joint = joint.id;
    // One that is added before this same tick cannot be read yet, and stays at zero.
    gpn_joint_state state;
    if (gpn_joint_read(now->world, joint.id, &state, sizeof state) == GPN_OK) {
        memcpy(coordinates->positions, state.positions, sizeof state.positions);
        memcpy(coordinates->velocities, state.velocities, sizeof state.velocities);
    }
    const axis_span span = joint_type_axes(joint.type);
    result = overwrite(setting->name, span, &setting->position, coordinates->positions);
    return result == GPN_OK
               ? overwrite(setting->name, span, &setting->velocity, coordinates->velocities)
               : result;
}

gpn_result act_set_joints(const performance* now) {
    const scene_action* const action = now->action;
    gpn_joint_coordinates* const joints = calloc(action->setting_count, sizeof *joints);
    if (!joints) {
        return gpn_error_set(GPN_ERROR_MEMORY, "out of memory");
    }
    gpn_body_id body = {0};
    gpn_result result = find_target_body(now, &body);
    for (uint32_t index = 0; index < action->setting_count && result == GPN_OK; index++) {
        result = fill_coordinates(now, &action->settings[index], &joints[index]);
    }
    if (result == GPN_OK) {
        result = gpn_articulation_write(now->world, body, joints, action->setting_count);
    }
    free(joints);
    return result;
}
