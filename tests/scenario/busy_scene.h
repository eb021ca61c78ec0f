// A short scene that uses every part of a world: a ragdoll, a joint, a grab, a swing and its cut.
#ifndef SCENARIO_BUSY_SCENE_H
#define SCENARIO_BUSY_SCENE_H

#include "scenario/cutting.h"

#include <string.h>

enum { BUSY_TICKS = 30 };

static inline gpn_result add_swordsman(gpn_world* world) {
    const gpn_body_def sword = sword_def(pose_at(-0.5F, 1.0F, 0.1F));
    const gpn_hand_input keys[] = {hand_input_of(0.0, pose_at(-0.5F, 1.0F, 0.5F), 1.0F),
                                   hand_input_of(0.2, pose_at(0.7F, 1.0F, 0.5F), 1.0F)};
    gpn_hand_id hand = {0};
    gpn_result result = gpn_body_create(world, &sword, NULL);
    result = result ? result : gpn_hand_create(world, NULL, &hand);
    for (uint32_t i = 0; i < COUNT_OF(keys) && result == GPN_OK; i++) {
        result = gpn_hand_move(world, hand, &keys[i]);
    }
    return result;
}

// Stops at the first failure. It asserts nothing, so any thread may call it.
static inline gpn_result busy_scene_build(gpn_world* world, const gpn_avatar* avatar) {
    const gpn_body_def melon = melon_def(pose_at(0.0F, 1.0F, 0.0F));
    gpn_joint_def string;
    gpn_joint_def_init(&string, sizeof string);
    string.anchor.y = 1.5F;
    gpn_ragdoll_def ragdoll = ragdoll_def_at((gpn_pose){{3, 0.3F, 0}, turn_about(1, 0, 0, 1.3F)});
    ragdoll.avatar = avatar;
    gpn_result result = gpn_body_create(world, &melon, &string.a);
    result = result ? result : gpn_joint_create(world, &string, NULL);
    result = result ? result : gpn_ragdoll_create(world, &ragdoll, NULL);
    return result ? result : add_swordsman(world);
}

static inline uint64_t hash_bytes(uint64_t hash, const void* bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t*)bytes)[i]) * 0x100000001B3U;
    }
    return hash;
}

static inline uint64_t hash_frame(const gpn_frame* frame) {
    uint64_t hash = hash_bytes(frame->tick, frame->events, frame->event_count * sizeof(gpn_event));
    for (uint32_t i = 0; i < frame->body_count; i++) {
        const gpn_body_state* const body = gpn_frame_body(frame, i);
        hash = hash_bytes(hash ^ body->id.value, body->name, strlen(body->name));
        hash = hash_bytes(hash, &body->pose, sizeof *body - offsetof(gpn_body_state, pose));
    }
    return hash;
}

#endif
