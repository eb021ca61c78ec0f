#include "support/mesh_public.h"

#include <pthread.h>

enum { THREAD_COUNT = 4 };

typedef struct cutter {
    pthread_t thread;
    const gpn_mesh* mesh; // One reference, which the thread releases.
    uint64_t digest;
} cutter;

static void* cut_many_times(void* argument) {
    cutter* const self = argument;
    random_stream random = {1};
    for (uint32_t i = 0; i < 40; i++) {
        const gpn_plane plane = random_cut(&random, gpn_mesh_get_info(self->mesh), i);
        halves pieces = {0};
        if (gpn_mesh_slice(self->mesh, plane, &pieces.front, &pieces.back) == GPN_OK &&
            pieces.back) {
            const gpn_mesh_info* const info = gpn_mesh_get_info(pieces.back);
            self->digest = hash_mix(self->digest + (uint64_t)(fabs(info->volume) * 1e15));
        }
        release_halves(pieces);
    }
    gpn_mesh_release(self->mesh);
    return NULL;
}

static void threads_that_share_a_mesh_cut_it_alike(void** state) {
    const gpn_mesh* const mesh = mesh_from_shape(GPN_SHAPE_CAPSULE, 0.5F, 1.0F, 0.0F);
    cutter cutters[THREAD_COUNT] = {0};
    for (uint32_t i = 0; i < THREAD_COUNT; i++) {
        gpn_mesh_retain(mesh);
        cutters[i].mesh = mesh;
        assert_int_equal(pthread_create(&cutters[i].thread, NULL, cut_many_times, &cutters[i]), 0);
    }
    gpn_mesh_release(mesh);
    for (uint32_t i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(cutters[i].thread, NULL), 0);
        assert_true(cutters[i].digest != 0 && cutters[i].digest == cutters[0].digest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_that_share_a_mesh_cut_it_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
