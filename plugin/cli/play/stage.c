#include "cli/play/stage.h"

#include "cli/play/cord.h"
#include "io/vector.h"
#include "render/hand_model.h"
#include "render/support.h"

#include <grapnel/grapnel.h>

// Fingers take this long to close, so that a button looks like a squeeze.
static const double closing_seconds = 0.08;

typedef struct stage_hand {
    const gpn_mesh* mesh;
    float grip;
} stage_hand;

struct play_stage {
    const gpn_scene* scene;
    bool floor;
    double time;
    stage_hand hands[GPN_SIDE_COUNT];
    const gpn_mesh* cord_mesh;
    render_item* items;
    uint32_t item_count;
    uint32_t item_capacity;
    gpn_mat4* bones;
    uint32_t bone_count;
    uint32_t bone_capacity;
};

gpn_result stage_create(const gpn_scene* scene, bool floor, play_stage** stage) {
    *stage = malloc(sizeof **stage);
    if (!*stage) {
        return render_out_of_memory();
    }
    **stage = (play_stage){.scene = scene, .floor = floor, .time = -INFINITY};
    gpn_result result = cord_create_mesh(&(*stage)->cord_mesh);
    for (gpn_side side = 0; side < GPN_SIDE_COUNT && result == GPN_OK; side++) {
        result = hand_model_create(side, &(*stage)->hands[side].mesh);
    }
    if (result != GPN_OK) {
        stage_destroy(*stage);
        *stage = NULL;
    }
    return result;
}

void stage_destroy(play_stage* stage) {
    if (stage) {
        gpn_mesh_release(stage->hands[GPN_SIDE_LEFT].mesh);
        gpn_mesh_release(stage->hands[GPN_SIDE_RIGHT].mesh);
        gpn_mesh_release(stage->cord_mesh);
        free(stage->items);
        free(stage->bones);
        free(stage);
    }
}

static gpn_result reserve_bones(play_stage* stage, uint32_t count) {
    return render_reserve((void*)&stage->bones, &stage->bone_capacity, stage->bone_count + count,
                          sizeof *stage->bones);
}

// Its bones, if any, have just been written.
static void add_item(play_stage* stage, render_item item) {
    item.first_bone = stage->bone_count;
    stage->bone_count += item.bone_count;
    stage->items[stage->item_count++] = item;
}

static gpn_result add_ragdoll(play_stage* stage, const gpn_frame* frame,
                              const gpn_ragdoll_state* ragdoll, gpn_body_id highlighted) {
    const gpn_avatar_info* const avatar = gpn_avatar_get_info(ragdoll->avatar);
    render_item item = {.mesh = avatar->mesh,
                        .look = gpn_scene_get_look(stage->scene, ragdoll->user_data),
                        .bone_count = avatar->bone_count};
    // The skin reaches beyond the joints: by a head, a foot, or whatever the avatar wears.
    const float margin = 0.25F * avatar->height * ragdoll->scale;
    gpn_pose poses[GPN_ROLE_COUNT];
    glms_aabb_invalidate(item.bounds);
    for (gpn_role role = 0; role < GPN_ROLE_COUNT; role++) {
        const gpn_body_state* const body = gpn_frame_body(frame, ragdoll->bodies[role]);
        poses[role] = gpn_frame_interpolate(frame, body, stage->time);
        const vec3s joint = to_vec3s(poses[role].position);
        item.bounds[0] = glms_vec3_minv(item.bounds[0], glms_vec3_subs(joint, margin));
        item.bounds[1] = glms_vec3_maxv(item.bounds[1], glms_vec3_adds(joint, margin));
        item.highlight += body->id.value == highlighted.value ? 0.6F : 0;
    }
    RETURN_ON_FAILURE(reserve_bones(stage, item.bone_count));
    RETURN_ON_FAILURE(gpn_avatar_skin(ragdoll->avatar, poses, ragdoll->scale,
                                      &stage->bones[stage->bone_count], item.bone_count));
    add_item(stage, item);
    return GPN_OK;
}

static gpn_result add_hand(play_stage* stage, const gpn_frame* frame, const gpn_hand_state* state,
                           double elapsed) {
    const gpn_hand_id left = gpn_scene_get_hand(stage->scene, GPN_SIDE_LEFT, NULL);
    const gpn_side side = state->id.value == left.value ? GPN_SIDE_LEFT : GPN_SIDE_RIGHT;
    stage_hand* const hand = &stage->hands[side];
    const float step = (float)fmin(elapsed / closing_seconds, 1);
    hand->grip += glm_clamp(state->grip - hand->grip, -step, step);
    const gpn_pose pose =
        gpn_frame_interpolate(frame, gpn_frame_body(frame, state->body), stage->time);
    RETURN_ON_FAILURE(reserve_bones(stage, HAND_BONE_COUNT));
    add_item(stage, hand_model_place(hand->mesh, side, pose, hand->grip,
                                     &stage->bones[stage->bone_count]));
    return GPN_OK;
}

// A joint's anchor is given for the frame's own time, and must go with its body as that is drawn.
static vec3s anchor_as_drawn(const play_stage* stage, const gpn_frame* frame, gpn_body_id id,
                             gpn_vec3 anchor) {
    const gpn_body_state* const body = gpn_frame_find_body(frame, id);
    if (!body) {
        return to_vec3s(anchor);
    }
    return point_in_world(gpn_frame_interpolate(frame, body, stage->time),
                          point_in_body(body->pose, to_vec3s(anchor)));
}

static gpn_result add_cord(play_stage* stage, const gpn_frame* frame,
                           const gpn_joint_state* joint) {
    const cord shape = {.from = anchor_as_drawn(stage, frame, joint->a, joint->anchor_a),
                        .to = anchor_as_drawn(stage, frame, joint->b, joint->anchor_b),
                        .length = joint->length,
                        .lowest = stage->floor ? 0 : -INFINITY,
                        .coiled = joint->type == GPN_JOINT_SPRING};
    RETURN_ON_FAILURE(reserve_bones(stage, CORD_BONE_COUNT));
    add_item(stage, cord_place(stage->cord_mesh, &shape, &stage->bones[stage->bone_count]));
    return GPN_OK;
}

gpn_result stage_arrange(play_stage* stage, const gpn_frame* frame, double time,
                         gpn_body_id highlighted) {
    const double elapsed = fmax(time - stage->time, 0);
    stage->time = time;
    stage->item_count = 0;
    stage->bone_count = 0;
    // A ragdoll and a hand each have a body without a mesh, so this is room for all.
    RETURN_ON_FAILURE(render_reserve((void*)&stage->items, &stage->item_capacity,
                                     frame->body_count + frame->joint_count, sizeof *stage->items));
    for (uint32_t i = 0; i < frame->hand_count; i++) {
        RETURN_ON_FAILURE(add_hand(stage, frame, gpn_frame_hand(frame, i), elapsed));
    }
    for (uint32_t i = 0; i < frame->body_count; i++) {
        const gpn_body_state* const body = gpn_frame_body(frame, i);
        if (body->mesh) {
            add_item(stage,
                     (render_item){.mesh = body->mesh,
                                   .look = gpn_scene_get_look(stage->scene, body->user_data),
                                   .pose = gpn_frame_interpolate(frame, body, time),
                                   .highlight = body->id.value == highlighted.value ? 1 : 0});
        }
    }
    for (uint32_t i = 0; i < frame->ragdoll_count; i++) {
        RETURN_ON_FAILURE(add_ragdoll(stage, frame, gpn_frame_ragdoll(frame, i), highlighted));
    }
    for (uint32_t i = 0; i < frame->joint_count; i++) {
        const gpn_joint_state* const joint = gpn_frame_joint(frame, i);
        if (joint->type == GPN_JOINT_ROPE || joint->type == GPN_JOINT_SPRING) {
            RETURN_ON_FAILURE(add_cord(stage, frame, joint));
        }
    }
    return GPN_OK;
}

render_list stage_get_list(const play_stage* stage) {
    return (render_list){stage->items, stage->bones, stage->item_count, stage->bone_count,
                         stage->floor};
}
