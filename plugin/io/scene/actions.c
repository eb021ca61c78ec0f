// Applies a scene's timed actions.
#include "io/scene/scene.h"

#include <grapnel/grapnel.h>

#include <string.h>

// A time such as 0.1 and the start of its tick may differ in their last bits.
static const double TIME_TOLERANCE = 1e-9;

static gpn_result refuse(const char* cause) {
    return gpn_error_set(GPN_ERROR_STATE, "%s", cause);
}

static gpn_result check_pushable(const gpn_body_state* body) {
    return body->motion != GPN_MOTION_DYNAMIC ? refuse("it is not dynamic") : GPN_OK;
}

static gpn_result slice_body(gpn_world* world, const scene_action* action,
                             const gpn_body_state* body) {
    const gpn_mesh_info* const mesh = gpn_mesh_get_info(body->mesh);
    if (!mesh) {
        return refuse("it is not sliceable");
    }
    const vec3s point = action->has_point
                            ? vector_in(action->point)
                            : point_in_world(body->pose, vector_in(mesh->center_of_mass));
    const gpn_plane plane = {action->normal, glms_vec3_dot(vector_in(action->normal), point)};
    return gpn_body_slice(world, body->id, plane);
}

static gpn_result act_on_body(gpn_world* world, const scene_action* action,
                              const gpn_body_state* body) {
    if (body->hand.value != 0) {
        return refuse("it is a hand");
    }
    switch (action->verb) {
    case ACTION_IMPULSE:
        return check_pushable(body) != GPN_OK
                   ? GPN_ERROR_STATE
                   : gpn_body_apply_impulse(world, body->id, action->impulse,
                                            action->has_point ? &action->point : NULL);
    case ACTION_SLICE:
        return slice_body(world, action, body);
    default:
        return gpn_body_set_enabled(world, body->id, action->verb == ACTION_ENABLE);
    }
}

// Each bone takes its share by mass, so that all gain the same velocity.
static gpn_result push_evenly(gpn_world* world, const gpn_frame* frame,
                              const gpn_ragdoll_state* ragdoll, gpn_vec3 impulse) {
    float mass = 0.0F;
    for (gpn_role role = 0; role < GPN_ROLE_COUNT; role++) {
        mass += gpn_frame_body(frame, ragdoll->bodies[role])->mass;
    }
    gpn_result result = GPN_OK;
    for (gpn_role role = 0; role < GPN_ROLE_COUNT && result == GPN_OK; role++) {
        const gpn_body_state* const bone = gpn_frame_body(frame, ragdoll->bodies[role]);
        const vec3s share = glms_vec3_scale(vector_in(impulse), bone->mass / mass);
        result = gpn_body_apply_impulse(world, bone->id, vector_out(share), NULL);
    }
    return result;
}

static const gpn_body_state* nearest_bone(const gpn_frame* frame, const gpn_ragdoll_state* ragdoll,
                                          vec3s point) {
    const gpn_avatar_info* const avatar = gpn_avatar_get_info(ragdoll->avatar);
    gpn_role nearest = 0;
    float least = INFINITY;
    for (gpn_role role = 0; role < GPN_ROLE_COUNT; role++) {
        const vec3s offset = vector_in(avatar->parts[role]->shape_pose.position);
        const vec3s center = point_in_world(gpn_frame_body(frame, ragdoll->bodies[role])->pose,
                                            glms_vec3_scale(offset, ragdoll->scale));
        const float distance = glms_vec3_distance(center, point);
        if (distance < least) {
            least = distance;
            nearest = role;
        }
    }
    return gpn_frame_body(frame, ragdoll->bodies[nearest]);
}

static gpn_result act_on_ragdoll(gpn_world* world, const gpn_frame* frame,
                                 const scene_action* action, const gpn_ragdoll_state* ragdoll) {
    switch (action->verb) {
    case ACTION_IMPULSE:
        return action->has_point
                   ? act_on_body(world, action,
                                 nearest_bone(frame, ragdoll, vector_in(action->point)))
                   : push_evenly(world, frame, ragdoll, action->impulse);
    case ACTION_SLICE:
        return refuse("a ragdoll is not sliceable");
    default:
        return gpn_ragdoll_set_enabled(world, ragdoll->id, action->verb == ACTION_ENABLE);
    }
}

static gpn_result act(gpn_world* world, const gpn_frame* frame, const scene_action* action) {
    for (uint32_t index = 0; index < frame->ragdoll_count; index++) {
        const gpn_ragdoll_state* const ragdoll = gpn_frame_ragdoll(frame, index);
        if (strcmp(ragdoll->name, action->target) == 0) {
            return act_on_ragdoll(world, frame, action, ragdoll);
        }
    }
    const gpn_body_state* const body = gpn_frame_find_named(frame, action->target);
    return body ? act_on_body(world, action, body) : refuse("nothing has that name now");
}

static const scene_action* next_action(const gpn_scene* scene) {
    return scene->next_action < scene->actions.count ? scene->actions.entries[scene->next_action]
                                                     : NULL;
}

static gpn_result send_due_actions(gpn_scene* scene, gpn_world* world) {
    const gpn_frame* const frame = gpn_world_acquire_frame(world);
    gpn_result result = frame ? GPN_OK : gpn_error_set(GPN_ERROR_MEMORY, "out of memory");
    for (const scene_action* action = next_action(scene);
         frame && action && action->time <= frame->time + TIME_TOLERANCE && result == GPN_OK;
         action = next_action(scene)) {
        scene->next_action++;
        result = act(world, frame, action);
        if (result != GPN_OK && result != GPN_ERROR_MEMORY) {
            scene_warn(scene, "%s: actions[%u]: skipped \"%s\" on \"%s\" at %g s: %s", scene->path,
                       action->index, ACTION_VERBS[action->verb], action->target, action->time,
                       gpn_error_message());
            result = GPN_OK;
        }
    }
    gpn_frame_release(frame);
    return result;
}

gpn_result gpn_scene_update(gpn_scene* scene, gpn_world* world, double* next_time) {
    if (!scene || !world) {
        return scene_fail_null(__func__);
    }
    if (world != scene->populated) {
        return gpn_error_set(GPN_ERROR_STATE, "%s: the scene has not populated this world",
                             __func__);
    }
    const gpn_result result = next_action(scene) ? send_due_actions(scene, world) : GPN_OK;
    if (next_time) {
        const scene_action* const action = next_action(scene);
        *next_time = action ? action->time - TIME_TOLERANCE / 2 : INFINITY;
    }
    return result;
}
