#include "io/scratch.h"
#include "support/mesh_public.h"

#include <grapnel/model.h>

// Without the full tier, each prop gets cuts through about this many triangles in all.
enum { QUICK_TRIANGLES = 200000 };

static void cut_prop(const gpn_mesh* mesh, uint32_t seed) {
    const gpn_mesh_info* const whole = gpn_mesh_get_info(mesh);
    random_stream random = {seed};
    const halves pieces = cut_soundly(mesh, random_cut(&random, whole, seed));
    if (pieces.front && pieces.back) {
        const gpn_mesh_info* const back = gpn_mesh_get_info(pieces.back);
        assert_between(back->volume / whole->volume, -1e-6, 1.0 + 1e-6);
        release_halves(cut_soundly(pieces.back, random_cut(&random, back, seed / 4)));
    }
    release_halves(pieces);
}

static void seeded_cuts_give_closed_pieces(void** state) {
    gpn_model* model = NULL;
    const char* const name = *state;
    assert_ok(gpn_model_load(test_model_path(scratch_format("props/%s", name)), NULL, &model));
    const gpn_mesh* const mesh = gpn_model_get_info(model)->mesh;
    const gpn_mesh_info* const info = gpn_mesh_get_info(mesh);
    assert_int_equal(count_open_edges(&info->arrays), 0);
    assert_true(info->volume > 0.0);
    const uint32_t count =
        test_full_tier() ? 1000 : 4 + QUICK_TRIANGLES / (info->arrays.triangle_count + 1000);
    for (uint32_t seed = 0; seed < count; seed++) {
        cut_prop(mesh, seed);
    }
    gpn_model_destroy(model);
}

int main(void) {
    static char* const PROPS[] = {"apple.glb",  "barrel.glb", "boot.ply",  "bottle.glb",
                                  "cake.fbx",   "sedan.gltf", "skull.obj", "sword.obj",
                                  "teapot.stl", "toy_car.glb"};
    struct CMUnitTest tests[COUNT_OF(PROPS)];
    for (uint32_t i = 0; i < COUNT_OF(PROPS); i++) {
        tests[i] =
            (struct CMUnitTest){PROPS[i], seeded_cuts_give_closed_pieces, NULL, NULL, PROPS[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
