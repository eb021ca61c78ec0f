#include "io/stage.h"

#include <grapnel/trace.h>

#include <locale.h>

static const char* trace_of_one_tick(test_stage* stage, const char* name) {
    gpn_trace* trace = NULL;
    assert_ok(gpn_trace_open(scratch_path(name), &trace));
    assert_ok(gpn_trace_write(trace, stage->frame));
    test_stage_run(stage, stage->frame->time + stage->frame->tick_seconds);
    assert_ok(gpn_trace_write(trace, stage->frame));
    const char* const so_far = scratch_read(scratch_path(scratch_format("%s.partial", name)), NULL);
    assert_false(path_exists(scratch_path(name)));
    assert_ok(gpn_trace_close(trace));
    assert_string_equal(scratch_read(scratch_path(name), NULL), so_far);
    return so_far;
}

static void start(test_stage* stage) {
    test_stage_load(stage, scratch_json("scene.json",
                                        "{'version': 1, 'world': {'tick_hz': 80}, 'bodies': [{"
                                        "'name': 'a', 'shape': {'sphere': 0.5}, 'mass': 1.25, "
                                        "'position': [0.1, 2.5, -3]}],"
                                        "'actions': [{'do': 'disable', 'target': 'a'}]}"));
    test_stage_run(stage, 0.0);
}

static void the_lines_are_exactly_as_documented(void** state) {
    test_stage stage;
    start(&stage);
#define BODY                                                                                       \
    "\"bodies\":{\"a\":{\"position\":[0.1,2.5,-3],\"rotation\":[0,0,0,1],\"velocity\":[0,0,0],"    \
    "\"angular_velocity\":[0,0,0],\"mass\":1.25,\"asleep\":false"
    assert_string_equal(trace_of_one_tick(&stage, *state),
                        "{\"tick\":0,\"t\":0," BODY "}},\"joints\":{},\"events\":[]}\n"
                        "{\"tick\":1,\"t\":0.0125," BODY
                        ",\"enabled\":false}},\"joints\":{},\"events\":[]}\n");
    test_stage_free(&stage);
}

static void a_decimal_comma_changes_nothing(void** state) {
    assert_true(scratch_use_decimal_commas());
    the_lines_are_exactly_as_documented(state);
    assert_string_equal(scratch_format("%g", 0.5), "0,5");
    setlocale(LC_ALL, "C");
}

static void what_has_no_name_goes_by_its_id_even_as_it_is_destroyed(void** state) {
    (void)state;
    test_stage stage;
    start(&stage);
    gpn_body_def def;
    gpn_body_def_init(&def, sizeof def);
    def.pose.position = (gpn_vec3){5, 5, 5};
    gpn_body_id body;
    gpn_hand_id hand;
    gpn_hand_input input;
    gpn_hand_input_init(&input, sizeof input);
    input.pose = def.pose;
    input.grip = 1;
    assert_ok(gpn_body_create(stage.world, &def, &body));
    assert_ok(gpn_hand_create(stage.world, NULL, &hand));
    assert_ok(gpn_hand_move(stage.world, hand, &input));
    test_stage_run(&stage, 0.1);
    assert_ok(gpn_hand_destroy(stage.world, hand));
    assert_ok(gpn_body_destroy(stage.world, body));
    const char* const text = trace_of_one_tick(&stage, "unnamed");
    const char* const name = scratch_format("\"#%u\"", (unsigned)body.value);
    assert_contains(text, scratch_format("%s:{\"position\"", name));
    assert_contains(text, scratch_format("\"release\",\"hand\":\"hand\",\"body\":%s}", name));
    test_stage_free(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_lines_are_exactly_as_documented, "plain"),
        cmocka_unit_test_prestate(a_decimal_comma_changes_nothing, "comma"),
        cmocka_unit_test(what_has_no_name_goes_by_its_id_even_as_it_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
