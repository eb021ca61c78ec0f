#include "cli/program.h"

#include <grapnel/error.h>
#include <grapnel/mesh.h>
#include <grapnel/model.h>

// A unit cube without its top.
static const char OPEN_CUBE[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\n"
                                "v 1 1 1\nf 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 1 3 4 2\nf 5 6 8 7\n";

static const char* write_cube(void) {
    return scratch_write("cube.obj", OPEN_CUBE, sizeof OPEN_CUBE - 1);
}

static void expect_piece(const char* name, double low, double high) {
    gpn_model* model = NULL;
    assert_ok(gpn_model_load(scratch_path(name), NULL, &model));
    const gpn_mesh_info* const info = gpn_mesh_get_info(gpn_model_get_info(model)->mesh);
    assert_int_equal(info->added_triangles + info->flipped_triangles, 0);
    assert_near(info->volume, high - low, 1e-6);
    assert_near(info->bounds_min.y, low, 1e-6);
    assert_near(info->bounds_max.y, high, 1e-6);
    gpn_model_destroy(model);
}

static void a_cut_writes_the_front_piece_and_then_the_back(void** state) {
    const program_run run = expect_status(
        run_grapnel("slice", write_cube(), "--plane", "0,2,0,0.5", "--out", "a/b"), 0);
    assert_contains(run.output, "a/b/piece-001.glb");
    expect_piece("a/b/piece-000.glb", 0.25, 1.0);
    expect_piece("a/b/piece-001.glb", 0.0, 0.25);
    expect_status(run_grapnel("slice", write_cube(), "--plane", "-0,-1,0,-0.25", "--out", "c",
                              "--format", "obj"),
                  0);
    expect_piece("c/piece-000.obj", 0.0, 0.25);
    expect_piece("c/piece-001.obj", 0.25, 1.0);
}

static void a_miss_leaves_one_piece(void** state) {
    const char* const misses[] = {"0,1,0,5", "0,1,0,-5", "0,1,0,1"};
    for (size_t i = 0; i < sizeof misses / sizeof misses[0]; i++) {
        expect_status(run_grapnel("slice", write_cube(), "--plane", "1,0,0,0.5", "--out", "d"), 0);
        expect_status(run_grapnel("slice", write_cube(), "--plane", misses[i], "--out", "d"), 0);
        expect_piece("d/piece-000.glb", 0.0, 1.0);
        assert_false(path_exists(scratch_path("d/piece-001.glb")));
    }
}

static void wrong_usage_gives_status_two(void** state) {
    const char* const planes[] = {"",          "0,1,0",     "0,1,0,0,0",  "0,1,,0", "0,1,0,x",
                                  "0,nan,0,0", "0,1,0,inf", "1e99,0,0,0", "0,0,0,1"};
    for (size_t i = 0; i < sizeof planes / sizeof planes[0]; i++) {
        const program_run run =
            run_grapnel("slice", write_cube(), "--plane", planes[i], "--out", "e");
        assert_contains(expect_status(run, 2).errors, "--plane");
    }
    const program_run run =
        run_grapnel("slice", write_cube(), "--plane", "0,1,0,0", "--out", "e", "--format", "stl");
    assert_contains(expect_status(run, 2).errors, "glb or obj");
    expect_status(run_grapnel("slice", write_cube(), "--plane", "0,1,0,0"), 2);
    expect_status(run_grapnel("slice", "--plane", "0,1,0,0", "--out", "e"), 2);
    assert_false(path_exists(scratch_path("e")));
}

static void bad_files_give_status_one(void** state) {
    expect_failure(run_grapnel("slice", "absent.glb", "--plane", "0,1,0,0", "--out", "f"),
                   "absent.glb", "no such file");
    assert_false(path_exists(scratch_path("f")));
    expect_failure(run_grapnel("slice", write_cube(), "--plane", "0,1,0,0", "--out", "cube.obj/f"),
                   "cube.obj", "folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_writes_the_front_piece_and_then_the_back),
        cmocka_unit_test(a_miss_leaves_one_piece),
        cmocka_unit_test(wrong_usage_gives_status_two),
        cmocka_unit_test(bad_files_give_status_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
