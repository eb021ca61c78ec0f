#include "base/error.h"
#include "core/definition.h"
#include "core/world.h"
#include "sim/tuning.h"

#include <grapnel/world.h>

static const double NEXT_TICK = -1.0;
static const double MAX_TIME = 1e9;
static const float MAX_REACH = 100.0F;

static const gpn_hand_def DEFAULT_HAND = {.size = sizeof(gpn_hand_def), .reach = 0.08F};

void gpn_grab_def_init(gpn_grab_def* def, uint32_t size) {
    definition_init(def, size, &PROP_GRAB, sizeof PROP_GRAB);
}

void gpn_grab_def_init_ragdoll(gpn_grab_def* def, uint32_t size) {
    definition_init(def, size, &BONE_GRAB, sizeof BONE_GRAB);
}

void gpn_hand_def_init(gpn_hand_def* def, uint32_t size) {
    definition_init(def, size, &DEFAULT_HAND, sizeof DEFAULT_HAND);
}

void gpn_hand_input_init(gpn_hand_input* input, uint32_t size) {
    const gpn_hand_input defaults = {.tracked = true, .time = NEXT_TICK, .pose.rotation.w = 1.0F};
    definition_init(input, size, &defaults, sizeof defaults);
}

gpn_result gpn_hand_create(gpn_world* world, const gpn_hand_def* def, gpn_hand_id* id) {
    gpn_hand_def full = DEFAULT_HAND;
    if (!check_present(world, "world") ||
        (def && definition_read(&full, sizeof full, def, "gpn_hand_def") != GPN_OK) ||
        !check_range(full.reach, 0.0, MAX_REACH, "gpn_hand_def.reach") ||
        !check_name(&full.name, "hand", "gpn_hand_def.name")) {
        return GPN_ERROR_ARGUMENT;
    }
    const hand_plan plan = {.name = memory_copy_string(&world->allocator, full.name),
                            .user_data = full.user_data,
                            .reach = full.reach};
    if (!plan.name) {
        return error_out_of_memory();
    }
    return inbox_create(&world->inbox, (command){COMMAND_HAND_CREATE, .hand = plan}, TRAIT_HAND,
                        id ? &id->value : NULL);
}

gpn_result gpn_hand_destroy(gpn_world* world, gpn_hand_id hand) {
    return world_remove(world, (command){COMMAND_HAND_DESTROY, .id = hand.value}, TRAIT_HAND);
}

// A runtime leaves what it does not know undefined, so those fields are neither checked nor kept.
static bool read_sample(gpn_hand_input* input, hand_sample* sample) {
    *sample = (hand_sample){.time = input->time, .pose = pose_identity()};
    if (input->time != NEXT_TICK &&
        !check_range(input->time, 0.0, MAX_TIME, "gpn_hand_input.time")) {
        return false;
    }
    if (!input->tracked) {
        return true;
    }
    if (!input->has_velocity) {
        input->velocity = input->angular_velocity = (gpn_vec3){0};
    }
    if (!check_pose(&input->pose, "gpn_hand_input.pose") ||
        !check_range(input->grip, 0.0, 1.0, "gpn_hand_input.grip") ||
        !check_vector(input->velocity, MAX_SPEED, "gpn_hand_input.velocity") ||
        !check_vector(input->angular_velocity, MAX_SPEED, "gpn_hand_input.angular_velocity")) {
        return false;
    }
    *sample = (hand_sample){.time = input->time,
                            .pose = pose_from_public(input->pose),
                            .velocity = vec3_from_public(input->velocity),
                            .angular_velocity = vec3_from_public(input->angular_velocity),
                            .grip = input->grip,
                            .tracked = true};
    return true;
}

gpn_result gpn_hand_move(gpn_world* world, gpn_hand_id hand, const gpn_hand_input* input) {
    gpn_hand_input full;
    gpn_hand_input_init(&full, sizeof full);
    command order = {COMMAND_HAND_MOVE, .id = hand.value};
    if (definition_read(&full, sizeof full, input, "gpn_hand_input") != GPN_OK ||
        !read_sample(&full, &order.sample)) {
        return GPN_ERROR_ARGUMENT;
    }
    return world_change(world, order, TRAIT_HAND);
}
