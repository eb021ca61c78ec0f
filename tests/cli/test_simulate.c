#include "cli/program.h"
#include "cli/trace_file.h"

#include <stdio.h>
#include <stdlib.h>

#define SAMPLE(name) GRAPNEL_SOURCE_DIR "/samples/scenes/" name ".json"

static void the_trace_has_every_tick_of_a_free_fall(void** state) {
    (void)state;
    const char* const name = "b\"all\\ \xC3\xA9";
    trace_file trace = trace_file_simulate(
        scratch_json("fall.json", "{'version': 1, 'world': {'tick_hz': 120}, 'bodies': ["
                                  "{'name': 'b\\'all\\\\ \\u00e9', 'shape': {'sphere': 0.1}, "
                                  "'mass': 0.4, 'position': [0.1, 10.123456, 0]}]}"),
        0.5);
    assert_int_equal(trace.count, 61);
    assert_true(trace_get_body(&trace, 0, name).pose.position.y == 10.123456F);
    for (uint32_t line = 0; line < trace.count; line++) {
        const double time = line / 120.0;
        const trace_body ball = trace_get_body(&trace, line, name);
        assert_near(number_of(trace.ticks[line], "tick"), line, 0);
        assert_near(number_of(trace.ticks[line], "t"), time, 1e-12);
        assert_near(ball.velocity.y, -9.81 * time, 1e-3);
        assert_near(ball.pose.position.y, 10.123456 - 0.5 * 9.81 * time * time, 0.025);
        assert_true(ball.mass == 0.4F && !ball.asleep && !ball.parent);
    }
    assert_false(path_exists(scratch_path("trace.jsonl.partial")));
    trace_file_free(&trace);
}

static void events_name_their_hands_bodies_and_pieces(void** state) {
    (void)state;
    trace_file trace = trace_file_simulate(SAMPLE("melon"), 3.0);
    uint32_t line = 0;
    assert_string_equal(text_of(trace_find_event(&trace, "grab", "sword", &line), "hand"), "right");
    assert_above(number_of(trace_find_event(&trace, "haptic", NULL, &line), "amplitude"), 0.01);
    const cJSON* const cut = trace_find_event(&trace, "slice", "melon", &line);
    assert_string_equal(text_of(cut, "other"), "sword");
    const cJSON* const pieces = cJSON_GetObjectItem(cut, "pieces");
    assert_int_equal(cJSON_GetArraySize(pieces), 2);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetArrayItem(pieces, 1)), "melon#2");
    assert_true(trace_has_body(&trace, line - 1, "melon") &&
                !trace_has_body(&trace, line, "melon"));
    assert_near(trace_get_body(&trace, line, "melon#1").mass +
                    trace_get_body(&trace, line, "melon#2").mass,
                3, 1e-4);
    assert_true(trace_has_body(&trace, 0, "hands/right") &&
                !trace_has_body(&trace, 0, "hands/left"));
    trace_file_free(&trace);
}

static void the_other_samples_do_what_they_show(void** state) {
    (void)state;
    trace_file trace = trace_file_simulate(SAMPLE("lift"), 6.0);
    assert_string_equal(trace_get_body(&trace, 0, "bob/left_hand").parent, "bob/left_lower_arm");
    assert_true(trace_has_event(&trace, "grab", "bob/left_hand"));
    assert_above(trace_get_body(&trace, 270, "bob/left_foot").pose.position.y, 0.2);
    assert_below(trace_get_body(&trace, 540, "bob/hips").pose.position.y, 0.4);
    trace_file_free(&trace);

    trace = trace_file_simulate(SAMPLE("wrecking-ball"), 4.0);
    assert_near(
        glms_vec3_distance(trace_get_body(&trace, 360, "ball").pose.position, vec3_of(0, 2.6F, -2)),
        2, 0.01);
    assert_true(trace_has_event(&trace, "hit", NULL));
    assert_below(trace_get_body(&trace, 360, "crate-4").pose.position.y, 0.8);
    trace_file_free(&trace);
}

static void two_runs_write_the_same_bytes(void** state) {
    (void)state;
    const char* const scenes[] = {SAMPLE("melon"), SAMPLE("lift"), SAMPLE("wrecking-ball")};
    for (int index = 0; index < 3; index++) {
        expect_status(run_grapnel("simulate", scenes[index], "--seconds=3", "--trace=first"), 0);
        // Standard output then holds the trace and nothing else.
        const program_run second =
            run_grapnel("simulate", "--trace", "/dev/stdout", "--seconds", "3", scenes[index]);
        assert_true(strcmp(scratch_read(scratch_path("first"), NULL), second.output) == 0);
    }
}

static void export_writes_pieces_and_keeps_to_its_folder(void** state) {
    (void)state;
    const char* const scene = scratch_json(
        "export.json", "{'version': 1, 'bodies': [{'name': 'plain', 'shape': {'sphere': 0.1}},"
                       "{'name': '../a', 'shape': {'box': [1, 1, 1]}, 'position': [3, 0.5, 0], "
                       "'slice': true}], 'actions': [{'do': 'slice', 'target': '../a'}]}");
    expect_status(run_grapnel("simulate", scene, "--seconds", "0.3", "--export", "out/deep"), 0);
    assert_contains(scratch_read(scratch_path("out/deep/..%2Fa#2.obj"), NULL), "\nf ");
    assert_false(path_exists(scratch_path("out/deep/plain.obj")));
}

static void bad_files_give_one_message_and_no_trace(void** state) {
    (void)state;
    scratch_write("empty.glb", "", 0);
    const char* const cases[][2] = {
        {scratch_path("absent.json"), "no such file"},
        {scratch_write("empty.json", "", 0), "empty"},
        {scratch_write("cut.json", scratch_read(SAMPLE("melon"), NULL), 200), "truncated"},
        {scratch_path(""), "folder"},
        {scratch_json("typo.json", "{'version': 1, 'wrold': {}}"), "\"world\""},
        {scratch_json("model.json", "{'version': 1, 'ragdolls': [{'name': 'a', "
                                    "'model': 'empty.glb'}]}"),
         "empty.glb"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        expect_failure(run_grapnel("simulate", cases[index][0], "--seconds", "1", "--trace", "bad"),
                       cases[index][0], cases[index][1]);
        assert_false(path_exists(scratch_path("bad")) || path_exists(scratch_path("bad.partial")));
    }
}

static void outputs_that_cannot_be_written_are_failures(void** state) {
    (void)state;
    const char* const scene = SAMPLE("lift");
    expect_failure(run_grapnel("simulate", scene, "--seconds", "1", "--trace", "absent/trace"),
                   "absent/trace", "cannot write");
    expect_failure(run_grapnel("simulate", scene, "--seconds", "1", "--trace", "/dev/full"),
                   "/dev/full", "No space");
    expect_failure(run_grapnel("simulate", scene, "--seconds", "1", "--export", scene), scene,
                   "not a folder");
    expect_status(run_grapnel("simulate", scene, "--seconds", "0.1", "--trace", "/dev/null"), 0);
}

static void wrong_usage_has_status_2(void** state) {
    (void)state;
    const char* const cases[][6] = {
        {"SCENE is missing", "simulate", "--seconds", "1"},
        {"--seconds S is missing", "simulate", "a.json"},
        {"--seconds needs a value", "simulate", "a.json", "--seconds"},
        {"--trace needs a value", "simulate", "--trace", "--seconds=1"},
        {"not '-1'", "simulate", "a.json", "--seconds", "-1"},
        {"not 'nan'", "simulate", "a.json", "--seconds=nan"},
        {"not '2s'", "simulate", "a.json", "--seconds=2s"},
        {"did you mean '--seconds'?", "simulate", "a.json", "--second=1"},
        {"unexpected argument 'b.json'", "simulate", "a.json", "b.json", "--seconds=1"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        assert_contains(expect_status(program_run_grapnel(cases[index] + 1), 2).errors,
                        cases[index][0]);
    }
    assert_contains(expect_status(run_grapnel("simulate", "--help"), 0).output, "--export DIR");
}

static void the_installed_program_runs_from_anywhere(void** state) {
    (void)state;
    const char* const install[] = {"--install", GRAPNEL_BUILD_DIR, "--prefix",
                                   scratch_path("prefix"), NULL};
    expect_status(program_run_other(GRAPNEL_CMAKE, install), 0);
    assert_int_equal(rename(scratch_path("prefix"), scratch_path("moved")), 0);
    const char* const simulate[] = {"simulate", SAMPLE("melon"), "--seconds=3", NULL};
    const program_run run = program_run_other(scratch_path("moved/bin/grapnel"), simulate);
    assert_contains(expect_status(run, 0).output, "cuts: 1");
    assert_true(path_exists(scratch_path("moved/include/grapnel/scene.h")));
}

int main(void) {
    // Nothing here may need a display, a Vulkan driver or an OpenXR runtime.
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("VK_ICD_FILENAMES", scratch_path("absent.json"), 1);
    setenv("XR_RUNTIME_JSON", scratch_path("absent.json"), 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trace_has_every_tick_of_a_free_fall),
        cmocka_unit_test(events_name_their_hands_bodies_and_pieces),
        cmocka_unit_test(the_other_samples_do_what_they_show),
        cmocka_unit_test(two_runs_write_the_same_bytes),
        cmocka_unit_test(export_writes_pieces_and_keeps_to_its_folder),
        cmocka_unit_test(bad_files_give_one_message_and_no_trace),
        cmocka_unit_test(outputs_that_cannot_be_written_are_failures),
        cmocka_unit_test(wrong_usage_has_status_2),
        cmocka_unit_test(the_installed_program_runs_from_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
