// Real props, cut by a blade in a scene and judged from the trace and the exported files.
#include "base/array.h"
#include "cli/program.h"
#include "cli/trace_file.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct solid {
    double volume;
    vec3s low;
    vec3s high;
} solid;

// Between two positions, in the order of their bytes. `sign` tells which way a face runs along it.
typedef struct edge {
    vec3s ends[2];
    int sign;
} edge;

static int compare_edges(const void* a, const void* b) {
    return memcmp(a, b, offsetof(edge, sign));
}

static edge edge_between(vec3s from, vec3s to) {
    const int order = compare_edges(&(edge){{from, to}, 0}, &(edge){{to, from}, 0});
    return order < 0 ? (edge){{from, to}, 1} : (edge){{to, from}, order > 0 ? -1 : 0};
}

// Fails unless as many faces run each way along every edge.
static solid read_closed_obj(const char* path) {
    ARRAY(vec3s) points = {0};
    ARRAY(edge) edges = {0};
    solid made = {.low = glms_vec3_broadcast(INFINITY), .high = glms_vec3_broadcast(-INFINITY)};
    for (char* line = (char*)scratch_read(path, NULL); *line; line += strcspn(line, "\n") + 1) {
        char* at = line + 1;
        vec3s corners[3] = {0};
        if (strncmp(line, "v ", 2) == 0) {
            for (int axis = 0; axis < 3; axis++) {
                corners[0].raw[axis] = strtof(at, &at) + 0.0F;
            }
            assert_true(ARRAY_PUSH(NULL, points, corners[0]));
            made.low = glms_vec3_minv(made.low, corners[0]);
            made.high = glms_vec3_maxv(made.high, corners[0]);
        } else if (strncmp(line, "f ", 2) == 0 && points.items) {
            for (int corner = 0; corner < 3; corner++, at += strcspn(at, " \n")) {
                corners[corner] = points.items[strtoul(at, &at, 10) - 1];
            }
            for (int corner = 0; corner < 3; corner++) {
                assert_true(ARRAY_PUSH(NULL, edges,
                                       edge_between(corners[corner], corners[(corner + 1) % 3])));
            }
            made.volume += glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2])) / 6.0;
        }
    }
    assert_true(edges.count > 0);
    if (edges.items) {
        qsort(edges.items, edges.count, sizeof *edges.items, compare_edges);
    }
    int balance = 0;
    for (uint32_t index = 0; index < edges.count; index++) {
        if (index > 0 && compare_edges(&edges.items[index - 1], &edges.items[index]) != 0) {
            assert_int_equal(balance, 0);
        }
        balance += edges.items[index].sign;
    }
    assert_int_equal(balance, 0);
    ARRAY_FREE(NULL, points);
    ARRAY_FREE(NULL, edges);
    return made;
}

static const char* prop_entry(const char* file, double scale, double lift) {
    return scratch_format("{'name': 'prop', 'shape': {'model': '%s', 'scale': %g}, 'mass': 2, "
                          "'position': [0, %g, 0], 'slice': {}}",
                          test_model_path(file), scale, lift);
}

static void check_cut(const char* file, double scale, const char* solver) {
    const char* scene =
        scratch_json("cut.json", "{'version': 1, 'bodies': [%s]}", prop_entry(file, scale, 0));
    expect_status(run_grapnel("simulate", scene, "--seconds", "0", "--export", "whole"), 0);
    const solid whole = read_closed_obj(scratch_path("whole/prop.obj"));

    // A hand swings the blade level through the prop's middle at 10 m/s.
    const double height = 0.5 * (whole.high.y - whole.low.y);
    scene = scratch_json(
        "cut.json",
        "{'version': 1, 'world': {'solver': '%s'}, 'bodies': [%s, {'name': 'sword', 'mass': 1, "
        "'shape': {'box': [0.04, 0.006, 1]}, 'position': [-1, %g, 0], 'blade': {}}], "
        "'hands': {'right': [{'position': [-1, %g, 0.4], 'grip': 1}, {'t': 0.05}, "
        "{'t': 0.25, 'position': [1, %g, 0.4]}]}}",
        solver, prop_entry(file, scale, -whole.low.y), height, height, height);
    expect_status(run_grapnel("simulate", scene, "--seconds", "6", "--trace", "cut.jsonl",
                              "--export", solver),
                  0);
    trace_file trace = trace_file_read(scratch_path("cut.jsonl"));
    assert_true(trace_has_event(&trace, "slice", "prop"));
    assert_false(trace_has_body(&trace, trace.count - 1, "prop"));
    double volume = 0.0;
    for (int number = 1; number <= 2; number++) {
        const char* const name = scratch_format("prop#%d", number);
        const solid piece =
            read_closed_obj(scratch_path(scratch_format("%s/%s.obj", solver, name)));
        const trace_body body = trace_get_body(&trace, trace.count - 1, name);
        assert_between(piece.volume / whole.volume, 0.05, 0.95);
        assert_near(body.mass, 2 * piece.volume / whole.volume, 0.01);
        assert_true(body.asleep);
        assert_between(body.pose.position.y, 0, 2 * height);
        volume += piece.volume;
    }
    assert_near(volume / whole.volume, 1, 1e-3);
    trace_file_free(&trace);
}

static void an_apple_is_cut(void** state) {
    check_cut("props/apple.glb", 1, *state);
}

static void a_teapot_is_cut(void** state) {
    check_cut("props/teapot.stl", 0.025, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(an_apple_is_cut, "articulated"),
        cmocka_unit_test_prestate(a_teapot_is_cut, "articulated"),
        cmocka_unit_test_prestate(an_apple_is_cut, "ode"),
        cmocka_unit_test_prestate(a_teapot_is_cut, "ode"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
