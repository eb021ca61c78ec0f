// Each action of a scene, against the physics that it should bring about.
#include "cli/both_solvers.h"

// Its moment of inertia is 0.2.
#define BALL "{'name': 'a', 'shape': {'sphere': 0.5}, 'mass': 2, 'position': [0, 5, 0]}"

// Two links of 1 m that lie along X, on hinges about Z.
#define ARM                                                                                        \
    "'bodies': [{'name': 'upper', 'shape': {'box': [1, 0.1, 0.1]}, 'position': [0.5, 5, 0]}, "     \
    "{'name': 'lower', 'shape': {'box': [1, 0.1, 0.1]}, 'position': [1.5, 5, 0]}], 'joints': ["    \
    "{'name': 'shoulder', 'type': 'revolute', 'a': 'upper', 'anchor': [0, 5, 0], 'axis': [0, 0, "  \
    "1]}, "                                                                                        \
    "{'name': 'elbow', 'type': 'revolute', 'a': 'lower', 'b': 'upper', 'anchor': [1, 5, 0], "      \
    "'axis': [0, 0, 1]}], "

static void forces_and_torques_last_as_long_as_they_are_told(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        WEIGHTLESS
        "'bodies': [" BALL "], 'actions': ["
        "{'t': 0.1, 'do': 'force', 'target': 'a', 'force': [4, 0, 0], 'seconds': 0.5}, "
        "{'t': 0.1, 'do': 'torque', 'target': 'a', 'torque': [0, 1, 0], 'seconds': 0.2}, "
        "{'t': 0.7, 'do': 'angular_impulse', 'target': 'a', 'impulse': [0, -0.2, 0]}, "
        "{'t': 0.8, 'do': 'force', 'target': 'a', 'force': [90, 0, 0], 'point': [0, 5.5, 0]}]",
        1);
    assert_near(trace_get_body(trace, 9, "a").velocity.x, 0, 0);
    assert_near(trace_get_body(trace, 63, "a").velocity.x, 1, 1e-3);
    assert_near(trace_get_body(trace, 63, "a").angular_velocity.y, 1, 1e-3);
    const trace_body end = trace_get_body(trace, 90, "a");
    assert_near(end.velocity.x, 1.5, 1e-3);
    assert_near(end.angular_velocity.y, 0, 1e-3);
    assert_near(end.angular_velocity.z, -2.5, 0.01);
}

static void a_force_carries_a_whole_ragdoll_evenly(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        WEIGHTLESS "'ragdolls': [{'name': 'bob'}], 'actions': ["
                   "{'do': 'force', 'target': 'bob', 'force': [0, 0, 700], 'seconds': 0.1}]",
        0.2);
    assert_near(trace_get_body(trace, 18, "bob/hips").velocity.z, 1, 0.01);
    assert_near(trace_get_body(trace, 18, "bob/left_hand").velocity.z, 1, 0.01);
}

static void a_motor_is_set_and_switched_off(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        WEIGHTLESS "'bodies': [" BALL
                   "], 'joints': [{'name': 'j', 'type': 'revolute', 'a': 'a'}], 'actions': ["
                   "{'do': 'motor', 'target': 'j', 'motor': {'velocity': 9, 'max_force': 1}}, "
                   "{'t': 0.4, 'do': 'motor', 'target': 'j', 'motor': false}]",
        0.6);
    assert_near(trace_joint(trace, 18, "j.velocity"), 1, 0.01);
    assert_near(trace_joint(trace, 54, "j.velocity"), 2, 0.01);
}

static const cJSON* answer_of(const trace_file* trace, const char* type, uint32_t line) {
    return trace_find_event(trace, type, NULL, &line);
}

static void a_ragdolls_joints_go_by_its_bones(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        WEIGHTLESS "'ragdolls': [{'name': 'bob'}], 'actions': ["
                   "{'do': 'motor', 'target': 'bob/left_lower_leg', 'motor': {'target': 1.2}}, "
                   "{'do': 'motor', 'target': 'bob/head', 'motors': {'twist': {'target': 0.5}}}, "
                   "{'t': 0.8, 'do': 'set_joints', 'target': 'bob', 'joints': "
                   "{'bob/right_lower_arm': {'position': 1, 'velocity': 0}}}, "
                   "{'t': 0.81, 'do': 'read_joints', 'target': 'bob'}]",
        0.9);
    const cJSON* const joints = value_of(answer_of(trace, "read_joints", 0), "joints");
    assert_int_equal(cJSON_GetArraySize(joints), 15);
    assert_near(number_of(joints, "bob/left_lower_leg.position"), 1.2, 0.017);
    assert_near(number_of(joints, "bob/head.position.0"), 0.5, 0.017);
    assert_near(number_of(joints, "bob/right_lower_arm.position"), 1, 0.017);
}

static void an_articulation_is_written_and_read(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        WEIGHTLESS ARM "'actions': [{'do': 'set_joints', 'target': 'lower', 'joints': {"
                       "'shoulder': {'position': 1.570796}, 'elbow': {'position': -1.570796}}}, "
                       "{'t': 0.1, 'do': 'set_joints', 'target': 'upper', 'joints': {'elbow': "
                       "{'velocity': 0.5}}}, "
                       "{'t': 0.11, 'do': 'read_joints', 'target': 'upper'}]",
        0.2);
    assert_below(glms_vec3_distance(trace_position(trace, 1, "lower"), vec3_of(0.5F, 6, 0)), 1e-3);
    const cJSON* const joints = value_of(answer_of(trace, "read_joints", 0), "joints");
    assert_near(number_of(joints, "elbow.velocity"), 0.5, 0.01);
    assert_near(number_of(joints, "elbow.position"), 0.5 / 90 - GLM_PI_2, 1e-3);
    assert_near(number_of(joints, "shoulder.position"), GLM_PI_2, 1e-3);
}

static void a_disabled_chain_goes_on_where_it_stopped(void** state) {
    (void)state;
    const char* const values[] = {"shoulder.position", "shoulder.velocity", "elbow.position",
                                  "elbow.velocity"};
    double expected[COUNT_OF(values)];
    const trace_file* trace = run_scene(ARM "'actions': []", 0.5);
    for (uint32_t index = 0; index < COUNT_OF(values); index++) {
        expected[index] = trace_joint(trace, 45, values[index]);
    }
    trace = run_scene(
        ARM "'actions': [{'t': 0.3, 'do': 'disable', 'target': 'lower'}, "
            "{'t': 0.4, 'do': 'force', 'target': 'upper', 'force': [0, 900, 0], 'seconds': 1}, "
            "{'t': 0.8, 'do': 'enable', 'target': 'upper'}]",
        1);
    assert_near(trace_joint(trace, 72, "elbow.position"), trace_joint(trace, 27, "elbow.position"),
                0);
    for (uint32_t index = 0; index < COUNT_OF(values); index++) {
        assert_near(trace_joint(trace, 90, values[index]), expected[index], 0.01);
    }
}

static void a_moving_link_changes_its_parent_without_a_jolt(void** state) {
    (void)state;
    const vec3s expected = trace_position(run_scene(ARM "'actions': []", 0.6), 54, "lower");
    const trace_file* const trace =
        run_scene(ARM "'actions': [{'t': 0.3, 'do': 'remove_joint', 'target': 'elbow'}, "
                      "{'t': 0.3, 'do': 'add_joint', 'joint': {'name': 'again', 'type': "
                      "'revolute', 'a': 'upper', "
                      "'b': 'lower', 'space': 'a', 'anchor': [0.5, 0, 0], 'axis': [0, 0, 1]}}]",
                  0.6);
    assert_true(trace_has_joint(trace, 27, "elbow") && !trace_has_joint(trace, 27, "again"));
    assert_true(!trace_has_joint(trace, 28, "elbow") && trace_has_joint(trace, 28, "again"));
    assert_below(glms_vec3_distance(trace_position(trace, 54, "lower"), expected), 0.005);
}

static void what_is_added_can_be_used_at_once_and_removed(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        "'actions': [{'t': 0.1, 'do': 'add_body', 'body': " BALL "}, "
        "{'t': 0.1, 'do': 'impulse', 'target': 'a', 'impulse': [2, 0, 0]}, "
        "{'t': 0.1, 'do': 'add_ragdoll', 'ragdoll': {'name': 'bob', 'position': [9, 9, 0]}}, "
        "{'t': 0.1, 'do': 'impulse', 'target': 'bob', 'impulse': [70, 0, 0]}, "
        "{'t': 0.2, 'do': 'add_joint', 'joint': {'name': 'frail', 'a': 'a', 'break_force': 0.01}}, "
        "{'t': 0.4, 'do': 'add_joint', 'joint': {'name': 'pin', 'a': 'a'}}, "
        "{'t': 0.6, 'do': 'remove', 'target': 'a'}, {'t': 0.6, 'do': 'remove', 'target': 'bob'}]",
        0.7);
    assert_int_equal(cJSON_GetArraySize(trace_bodies(trace, 9)), 0);
    assert_near(trace_get_body(trace, 10, "a").velocity.x, 1, 1e-4);
    assert_near(trace_get_body(trace, 10, "bob/head").velocity.x, 1, 0.01);
    assert_string_equal(text_of(answer_of(trace, "break", 0), "joint"), "frail");
    assert_below(glms_vec3_distance(trace_position(trace, 54, "a"), trace_position(trace, 36, "a")),
                 0.002);
    assert_int_equal(cJSON_GetArraySize(trace_bodies(trace, 55)), 0);
    assert_false(trace_has_joint(trace, 55, "pin"));
}

static const char QUERIES[] =
    "'bodies': [{'name': 'high', 'shape': {'box': [1, 1, 1]}, 'motion': 'static', 'position': [0, "
    "3, 0], 'group': 2}, "
    "{'name': 'low', 'shape': {'sphere': 0.5}, 'motion': 'static', 'position': [0, 1, 0]}], "
    "'actions': ["
    "{'do': 'ray', 'name': 'probe', 'from': [0, 5, 0], 'to': [0, -5, 0]}, "
    "{'t': 0.1, 'do': 'ray', 'from': [0, 5, 0], 'to': [0, -5, 0], 'mask': 1}, "
    "{'t': 0.2, 'do': 'ray', 'from': [2, 5, 0], 'to': [2, 4, 0]}, "
    "{'do': 'sweep', 'shape': {'capsule': [0.1, 1]}, 'rotation': [0, 0, 1, 1], 'from': [3, 5, 0], "
    "'to': [3, -5, 0]}, "
    "{'do': 'overlap', 'shape': {'box': [1, 6, 1]}, 'position': [0, 2, 0]}]";

static void queries_are_answered_in_the_trace(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(QUERIES, 0.3);
    const cJSON* const ray = value_of(trace->ticks[1], "events.0");
    assert_string_equal(text_of(ray, "name"), "probe");
    assert_string_equal(text_of(ray, "body"), "high");
    assert_near(number_of(ray, "distance"), 1.5, 1e-3);
    assert_near(number_of(ray, "shape"), 0, 0);
    assert_near(number_of(ray, "normal.1"), 1, 1e-3);
    assert_near(number_of(answer_of(trace, "ray", 2), "point.1"), 1.5, 1e-3);
    assert_near(number_of(answer_of(trace, "ray", 2), "t"), 0.1, 1e-9);
    assert_true(cJSON_IsFalse(value_of(answer_of(trace, "ray", 11), "found")));
    assert_near(number_of(answer_of(trace, "sweep", 0), "distance"), 4.9, 2e-3);
    const cJSON* const overlap = answer_of(trace, "overlap", 0);
    assert_true(cJSON_IsTrue(value_of(overlap, "floor")));
    assert_string_equal(text_of(overlap, "bodies.0"), "high");
    assert_string_equal(text_of(overlap, "bodies.1"), "low");
}

static void a_query_at_the_start_names_what_was_just_added(void** state) {
    (void)state;
    const trace_file* const trace = run_scene("'actions': [{'do': 'add_body', 'body': " BALL "}, "
                                              "{'do': 'ray', 'from': [0, 9, 0], 'to': [0, 0, 0]}]",
                                              0.02);
    assert_string_equal(text_of(answer_of(trace, "ray", 0), "body"), "a");
}

static void answers_are_printed_too(void** state) {
    (void)state;
    const program_run run = run_grapnel("simulate", write_scene(QUERIES), "--seconds=0.3");
    assert_contains(expect_status(run, 0).output, "{\"type\":\"ray\",\"t\":0.2,\"found\":false}\n");
}

static void the_hash_shows_the_tick_on_which_two_runs_part(void** state) {
    (void)state;
    const trace_file* trace = run_scene(ARM "'actions': []", 0.2);
    const char* const before = scratch_format("%s", text_of(trace->ticks[9], "hash"));
    const char* const after = scratch_format("%s", text_of(trace->ticks[10], "hash"));
    trace = run_scene(
        ARM "'actions': [{'t': 0.1, 'do': 'impulse', 'target': 'lower', 'impulse': [0, 0.001, 0]}]",
        0.2);
    assert_int_equal(strlen(text_of(trace->ticks[0], "hash")), 16);
    assert_string_equal(text_of(trace->ticks[9], "hash"), before);
    assert_string_not_equal(text_of(trace->ticks[10], "hash"), after);
}

static void an_action_that_cannot_apply_is_skipped_with_its_cause(void** state) {
    (void)state;
    const char* const cases[][2] = {
        {"'do': 'motor', 'target': 'elbwo', 'motor': {}", "did you mean \"elbow\"?"},
        {"'do': 'motor', 'target': 'elbow', 'motors': {'x': {}}",
         "does not move on its axis \"x\""},
        {"'do': 'motor', 'target': 'bob/hips', 'motor': {}", "no joint is named \"bob/hips\""},
        {"'do': 'remove_joint', 'target': 'elbow'}, {'t': 0.01, 'do': 'remove_joint', 'target': "
         "'elbow'",
         "is not there now"},
        {"'do': 'remove_joint', 'target': 'bob/head'", "ragdoll"},
        {"'do': 'remove', 'target': 'bob/head'", "ragdoll"},
        {"'do': 'remove', 'target': 'upper'}, {'do': 'add_joint', 'joint': {'name': 'j', 'a': "
         "'upper'}",
         "a body that it needs is gone"},
        {"'do': 'torque', 'target': 'bob', 'torque': [1, 0, 0]", "name one of its bodies"},
        {"'do': 'set_joints', 'target': 'upper', 'joints': {'elbow': {'position': [1, 2, 3]}}",
         "takes 1 number, not 3"},
        {"'t': 9, 'do': 'add_body', 'body': " BALL
         "}, {'do': 'add_joint', 'joint': {'name': 'j', 'a': 'a'}",
         "\"a\" has not been added yet"},
    };
    for (uint32_t index = 0; index < COUNT_OF(cases); index++) {
        const char* const scene = write_scene(scratch_format(
            ARM "'ragdolls': [{'name': 'bob'}], 'actions': [{%s}]", cases[index][0]));
        const program_run run = expect_status(run_grapnel("simulate", scene, "--seconds=0.03"), 0);
        assert_contains(run.errors, "scene.json: actions[");
        assert_contains(run.errors, cases[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forces_and_torques_last_as_long_as_they_are_told),
        cmocka_unit_test(a_force_carries_a_whole_ragdoll_evenly),
        cmocka_unit_test(a_motor_is_set_and_switched_off),
        cmocka_unit_test(a_ragdolls_joints_go_by_its_bones),
        cmocka_unit_test(an_articulation_is_written_and_read),
        cmocka_unit_test(a_disabled_chain_goes_on_where_it_stopped),
        cmocka_unit_test(a_moving_link_changes_its_parent_without_a_jolt),
        cmocka_unit_test(what_is_added_can_be_used_at_once_and_removed),
        cmocka_unit_test(queries_are_answered_in_the_trace),
        cmocka_unit_test(a_query_at_the_start_names_what_was_just_added),
        cmocka_unit_test(answers_are_printed_too),
        cmocka_unit_test(the_hash_shows_the_tick_on_which_two_runs_part),
        cmocka_unit_test(an_action_that_cannot_apply_is_skipped_with_its_cause),
    };
    return run_on_both_solvers(tests, COUNT_OF(tests));
}
