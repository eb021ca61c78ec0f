// Grapnel through its public interface: the whole tick, from commands to the published frame.
#include "bench/engine.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct grapnel_run {
    const bench_scene* scene;
    gpn_world* world;
    gpn_hand_id hand;
} grapnel_run;

static void check(gpn_result result) {
    if (result != GPN_OK) {
        fprintf(stderr, "benchmark: %s\n", gpn_error_message());
        exit(1);
    }
}

static void move_hand(const grapnel_run* run, double time) {
    gpn_hand_input input;
    gpn_hand_input_init(&input, sizeof input);
    input.time = time;
    input.pose.position = scene_hand_position(run->scene, time);
    input.grip = 1.0F;
    check(gpn_hand_move(run->world, run->hand, &input));
}

static void* create(const bench_scene* scene, gpn_solver solver) {
    grapnel_run* const run = calloc(1, sizeof *run);
    if (!run) {
        abort();
    }
    run->scene = scene;
    gpn_world_def world;
    gpn_world_def_init(&world, sizeof world);
    world.solver = solver;
    world.tick_hz = TICK_HZ;
    world.sleep = false;
    check(gpn_world_create(&world, &run->world));
    for (uint32_t i = 0; i < scene->ragdoll_count; i++) {
        gpn_ragdoll_def ragdoll;
        gpn_ragdoll_def_init(&ragdoll, sizeof ragdoll);
        ragdoll.avatar = scene->ragdolls[i].avatar;
        ragdoll.pose = scene->ragdolls[i].pose;
        ragdoll.mass = RAGDOLL_MASS;
        ragdoll.friction = FRICTION;
        check(gpn_ragdoll_create(run->world, &ragdoll, NULL));
    }
    if (scene->held_bone >= 0) {
        check(gpn_hand_create(run->world, NULL, &run->hand));
        move_hand(run, 0.0);
    }
    gpn_frame_release(gpn_world_acquire_frame(run->world));
    return run;
}

static void* create_articulated(const bench_scene* scene) {
    return create(scene, GPN_SOLVER_ARTICULATED);
}

static void* create_ode(const bench_scene* scene) {
    return create(scene, GPN_SOLVER_ODE);
}

static void tick(void* world, double time) {
    const grapnel_run* const run = world;
    if (run->scene->held_bone >= 0) {
        move_hand(run, time);
    }
    check(gpn_world_tick(run->world));
}

static void read_bones(void* world, bone_state* bones) {
    const grapnel_run* const run = world;
    const gpn_frame* const frame = gpn_world_acquire_frame(run->world);
    if (frame->ragdoll_count != run->scene->ragdoll_count) {
        check(gpn_error_set(GPN_ERROR_STATE, "a ragdoll was lost"));
    }
    for (uint32_t i = 0; i < frame->ragdoll_count * GPN_ROLE_COUNT; i++) {
        const gpn_ragdoll_state* const ragdoll = gpn_frame_ragdoll(frame, i / GPN_ROLE_COUNT);
        const gpn_body_state* const body =
            gpn_frame_body(frame, ragdoll->bodies[i % GPN_ROLE_COUNT]);
        bones[i] = (bone_state){body->pose, body->velocity};
    }
    gpn_frame_release(frame);
    gpn_event events[64];
    while (gpn_world_poll_events(run->world, events, 64) > 0) {
    }
}

static void destroy(void* world) {
    grapnel_run* const run = world;
    gpn_world_destroy(run->world);
    free(run);
}

bench_engine engine_grapnel(gpn_solver solver) {
    const bool ode = solver == GPN_SOLVER_ODE;
    return (bench_engine){ode ? "ode" : "articulated", ode ? create_ode : create_articulated, tick,
                          read_bones, destroy};
}
