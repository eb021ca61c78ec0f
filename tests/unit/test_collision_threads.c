// Spaces on several threads at once share nothing.
#include "support/collision_checks.h"

#include <pthread.h>

enum { THREADS = 3, BODIES = 40 };

typedef struct run {
    const gpn_mesh* floor;
    const convex_hull* hull;
    collision_space* space;
    uint64_t hash; // Of every manifold, in order.
    uint32_t manifold_count;
} run;

static collider* create_body(const run* self, uint32_t index) {
    const shape_def shape = {index == 0 ? GPN_SHAPE_MESH : index % 5,
                             {{0.1F, 0.2F, 0.3F}},
                             pose_identity(),
                             self->hull,
                             self->floor};
    const collision_filter filter = {.group = 1, .mask = 1, .family = index % 3};
    return collider_create(self->space, &(collider_def){&shape, 1, pose_identity(), filter, NULL});
}

static void hash_contacts(run* self) {
    const manifold* manifolds = NULL;
    uint32_t count = 0;
    collision_find_contacts(self->space, &manifolds, &count);
    self->manifold_count += count;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t separation = (int64_t)(manifolds[i].points[0].separation * 1e9F);
        self->hash = hash_mix(self->hash + manifolds[i].key) + (uint64_t)separation;
    }
}

static void* shuffle_bodies(void* context) {
    run* const self = context;
    random_stream random = {1};
    collider* bodies[BODIES] = {0};
    self->space = collision_create(NULL);
    for (uint32_t tick = 0; self->space && tick < 200; tick++) {
        collider_destroy(bodies[tick % BODIES]);
        bodies[tick % BODIES] = create_body(self, tick % BODIES);
        for (uint32_t i = 1; i < BODIES && bodies[i]; i++) {
            const vec3s position = random_vector(&random, 0.8F);
            collider_set_moving(bodies[i], true);
            collider_place(bodies[i], (pose){position, random_rotation(&random)},
                           (collider_motion){position, 0.01F});
        }
        hash_contacts(self);
    }
    for (int i = 0; i < BODIES; i++) {
        collider_destroy(bodies[i]);
    }
    return NULL;
}

static void equal_calls_give_equal_manifolds_on_any_thread(void** state) {
    (void)state;
    solid floor = solid_mesh(mesh_terrain(6, 2.0F, NULL));
    const solid piece = solid_cut_half(0.1F);
    run runs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        runs[i] = (run){.floor = floor.mesh, .hull = &piece.hull};
        assert_int_equal(pthread_create(&threads[i], NULL, shuffle_bodies, &runs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_above(runs[i].manifold_count, 2000);
        assert_true(runs[i].hash == runs[0].hash);
        collision_destroy(runs[i].space);
    }
    solid_remove(&floor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_calls_give_equal_manifolds_on_any_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
