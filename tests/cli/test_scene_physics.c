// Each key of a joint or a body, against the physics that it should bring about.
#include "cli/both_solvers.h"

#define G 9.81

// A ball of 2 kg at (0, 5, 0), and a joint on it.
#define BALL(keys)                                                                                 \
    "{'name': 'a', 'shape': {'sphere': 0.1}, 'mass': 2, 'position': [0, 5, 0]" keys "}"
#define JOINTED(body, joint)                                                                       \
    "'bodies': [" BALL(body) "], 'joints': [{'name': 'j', 'a': 'a', " joint "}]"

static const trace_file* run_bare(const char* type, const char* axis) {
    return run_scene(scratch_format(JOINTED(", 'velocity': [0.3, 0, 0]",
                                            "'type': '%s', 'anchor': [0, 6, 0], 'axis': %s"),
                                    type, axis),
                     0.5);
}

static void every_type_works_with_only_an_anchor_and_an_axis(void** state) {
    (void)state;
    const char* const swinging[] = {"spherical", "revolute", "rope"};
    for (uint32_t index = 0; index < COUNT_OF(swinging); index++) {
        const vec3s end = trace_position(run_bare(swinging[index], "[0, 0, 1]"), 45, "a");
        assert_near(end.x, 0.3 / sqrt(G), 0.004);
        assert_near(glms_vec3_distance(end, vec3_of(0, 6, 0)), 1, 0.002);
    }
    const char* const rigid[] = {"fixed", "generic", "revolute", "prismatic"};
    for (uint32_t index = 0; index < COUNT_OF(rigid); index++) {
        const trace_file* const trace =
            run_bare(rigid[index], index == 2 ? "[1, 0, 0]" : "[0, 0, 1]");
        assert_below(glms_vec3_distance(trace_position(trace, 45, "a"), vec3_of(0, 5, 0)), 0.002);
        assert_near(trace_joint(trace, 45, "j.load.force.1"), 2 * G, 0.2);
    }
    assert_near(trace_joint(run_bare("prismatic", "[0, -1, 0]"), 45, "j.velocity"), G / 2, 0.01);
    assert_near(trace_follow_joint(run_bare("spring", "[0, 0, 1]"), "j.position").high,
                1 + 2 * 2 * G / 100, by_solver(0.01, 0.03));
}

static void a_spring_has_its_length_stiffness_and_damping(void** state) {
    (void)state;
#define SPRING "'type': 'spring', 'anchor': [0, 6, 0], 'length': 0.8, 'stiffness': 200"
    const trace_file* trace = run_scene(WEIGHTLESS JOINTED("", SPRING), 2);
    assert_near(trace_follow_joint(trace, "j.position").period, 2 * GLM_PI / 10, 0.01);
    trace = run_scene(JOINTED("", SPRING ", 'damping': 40"), 1.5);
    assert_near(trace_joint(trace, 135, "j.position"), 0.8 + 2 * G / 200, 0.002);
}

static void a_rope_joins_two_centres_and_may_be_slack(void** state) {
    (void)state;
    const trace_file* trace = run_scene(
        "'bodies': [" BALL(
            "") ", {'name': 'b', 'motion': 'static', 'position': [0, 5, 0], "
                "'shape': {'compound': [{'sphere': 0.1, 'position': [0, 1, 0]}]}}], "
                "'joints': [{'name': 'j', 'type': 'rope', 'a': 'a', 'b': 'b', 'length': 2}]",
        1);
    assert_near(trace_joint(trace, 0, "j.position"), 1, 1e-5);
    assert_near(trace_joint(trace, 30, "j.velocity"), G / 3, 0.01);
    assert_near(trace_position(trace, 90, "a").y, 4, 0.005);
    trace = run_scene(JOINTED("", "'type': 'rope', 'anchor': [0, 6, 0], 'anchor_a': [0, 5.1, 0], "
                                  "'motor': {'velocity': -0.5}"),
                      1);
    assert_near(trace_joint(trace, 0, "j.position"), 0.9, 1e-5);
    assert_near(trace_position(trace, 90, "a").y, 5.5, 0.01);
}

static void a_rope_that_is_anchored_in_its_hook_reaches_its_load(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        "'bodies': [" BALL(", 'motion': 'static'") ", {'name': 'load', 'shape': {'sphere': 0.1}, "
                                                   "'position': [0, 3, 0]}], 'joints': [{'name': "
                                                   "'j', 'type': 'rope', 'a': 'a', 'b': 'load', "
                                                   "'anchor': [0, 5, 0]}]",
        0.2);
    assert_near(trace_joint(trace, 18, "j.position"), 2, 0.002);
}

static void limits_take_each_form(void** state) {
    (void)state;
    const char* const hinges[] = {"[-0.5, 0.1]", "{'min': -0.5}", "{'twist_min': -0.5}"};
    for (uint32_t index = 0; index < COUNT_OF(hinges); index++) {
        const char* const keys = scratch_format(
            JOINTED("",
                    "'type': 'revolute', 'anchor': [-0.3, 5, 0], 'axis': [0, 0, 1], 'limits': %s"),
            hinges[index]);
        assert_near(trace_joint(run_scene(keys, 0.6), 54, "j.position"), -0.5, 0.02);
    }
    const trace_file* trace =
        run_scene(JOINTED("", "'type': 'prismatic', 'axis': [0, 1, 0], 'limits': [-0.2, 0]"), 0.6);
    assert_near(trace_position(trace, 54, "a").y, 4.8, 0.002);
    trace = run_scene(
        JOINTED("", "'anchor': [-0.3, 5, 0], 'limits': {'swing_y': 1, 'swing_z': 0.4}"), 0.6);
    assert_near(trace_joint(trace, 54, "j.position.2"), -0.4, 0.02);
}

static void a_generic_joint_treats_each_axis_apart(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        WEIGHTLESS JOINTED(", 'velocity': [1, 1, 1]",
                           "'type': 'generic', 'axis': [0, 0, 1], 'normal': [1, 0, 0], "
                           "'axes': {'x': 'free', 'y': [0, 0.25], 'z': 'locked', 'twist': 'free'}, "
                           "'motors': {'twist': {'velocity': 2}}"),
        0.5);
    assert_below(glms_vec3_distance(trace_position(trace, 45, "a"), vec3_of(0.25F, 5, 0.5F)),
                 0.005);
    assert_near(trace_joint(trace, 45, "j.position.0"), 0.5, 0.005);
    assert_near(trace_get_body(trace, 45, "a").angular_velocity.z, 2, 0.01);
}

static void motors_reach_their_targets_or_stall(void** state) {
    (void)state;
#define LIFT "'type': 'prismatic', 'axis': [0, 1, 0], 'motor': "
    const trace_file* trace = run_scene(JOINTED("", LIFT "{'target': 0.5}"), 1);
    assert_near(trace_joint(trace, 90, "j.position"), 0.5 - 2 * G / 1000, 0.002);
    trace = run_scene(JOINTED("", LIFT "{'target': 0.5, 'stiffness': 200, 'damping': 40}"), 1);
    assert_near(trace_joint(trace, 90, "j.position"), 0.5 - 2 * G / 200, 0.003);
    trace = run_scene(JOINTED("", LIFT "{'velocity': 1, 'max_force': 15}"), 0.5);
    assert_near(trace_joint(trace, 45, "j.velocity"), 0.5 * (15.0 / 2 - G), 0.02);
    assert_near(trace_joint(trace, 45, "j.load.force.1"), 15, 0.1);
}

static void anchors_may_be_local(void** state) {
    (void)state;
#define TURNED ", 'rotation': [0, 0, 1, 1]"
    const trace_file* trace =
        run_scene(JOINTED(TURNED, "'type': 'prismatic', 'space': 'a', 'axis': [-1, 0, 0]"), 0.5);
    assert_near(trace_joint(trace, 45, "j.velocity"), G / 2, 0.01);
    trace = run_scene(JOINTED(TURNED, "'space': 'a', 'anchor': [1, 0, 0]"), 0.5);
    assert_below(glms_vec3_distance(trace_position(trace, 45, "a"), vec3_of(0, 5, 0)), 0.002);
    trace = run_scene(JOINTED("", "'type': 'fixed', 'frame_a': {'position': [0, 1, 0]}, "
                                  "'frame_b': {'position': [0, 6.1, 0]}"),
                      1);
    assert_near(trace_position(trace, 90, "a").y, 5.1, 0.002);
}

static void a_joint_breaks_above_its_force_or_torque(void** state) {
    (void)state;
#define ARM "'type': 'fixed', 'anchor': [-0.2, 5, 0], "
    const char* const cases[][2] = {{"'break_force': 22", "'break_force': 18"},
                                    {"'break_torque': 4.4", "'break_torque': 3.5"}};
    for (uint32_t index = 0; index < COUNT_OF(cases); index++) {
        const trace_file* trace =
            run_scene(scratch_format(JOINTED("", ARM "%s"), cases[index][0]), 0.5);
        assert_near(trace_joint(trace, 45, "j.load.torque.2"), 0.2 * 2 * G, 0.05);
        trace = run_scene(scratch_format(JOINTED("", ARM "%s"), cases[index][1]), 0.5);
        uint32_t line = 0;
        const cJSON* const event = trace_find_event(trace, "break", "a", &line);
        assert_string_equal(text_of(event, "joint"), "j");
        assert_near(number_of(event, "force"), 2 * G, 2);
        assert_false(trace_has_joint(trace, line, "j"));
        assert_below(trace_position(trace, 45, "a").y, 4.5);
    }
}

static void a_joint_has_a_kind_and_may_let_its_bodies_collide(void** state) {
    (void)state;
    for (int collide = 0; collide < 2; collide++) {
        const trace_file* const trace = run_scene(
            scratch_format(
                "'bodies': [" BALL(
                    "") ", {'name': 'b', 'shape': {'box': [1, 1, 1]}, "
                        "'motion': 'static', 'position': [0, 4.3, 0]}], 'joints': [{'name': 'j', "
                        "'type': 'prismatic', 'a': 'a', 'b': 'b', 'axis': [0, 1, 0], %s}]",
                collide ? "'collide': true, 'kind': 'impulse'" : "'collide': false"),
            0.5);
        assert_near(trace_position(trace, 45, "a").y, collide ? 4.9 : 5 - G / 8, 0.03);
        assert_string_equal(text_of(trace->ticks[45], "joints.j.kind"),
                            collide ? "impulse" : "articulation");
        assert_string_equal(text_of(trace->ticks[45], "joints.j.b"), "b");
    }
}

static void a_compound_stands_on_its_shapes(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        "'bodies': [{'name': 'table', 'position': [0, 1.05, 0], 'shape': {'scale': 2, 'compound': ["
        "{'box': [1, 0.1, 0.5]}, {'box': [0.1, 0.45, 0.5], 'position': [-0.45, -0.275, 0]}, "
        "{'box': [0.45, 0.1, 0.5], 'position': [0.45, -0.275, 0], 'rotation': [0, 0, 1, 1]}]}}, "
        "{'name': 'ball', 'shape': {'sphere': 0.2}, 'position': [0, 0.2, -1], 'friction': 0, "
        "'velocity': [0, 0, 2]}]",
        1);
    assert_near(trace_get_body(trace, 0, "table").mass, 500 * 8 * (0.05 + 2 * 0.0225), 0.01);
    assert_near(trace_position(trace, 90, "table").y, 1, 0.005);
    assert_near(trace_position(trace, 90, "ball").z, 1, 0.01);
}

static void groups_and_masks_choose_what_collides(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        "'bodies': [{'name': 'shelf', 'shape': {'box': [9, 0.2, 2]}, 'motion': 'static', "
        "'position': [0, 1, 0], 'group': 2, 'mask': 3}, "
        "{'name': 'held', 'shape': {'sphere': 0.1}, 'position': [0, 1.2, 0]}, "
        "{'name': 'blind', 'shape': {'sphere': 0.1}, 'position': [1, 1.2, 0], 'mask': 1}, "
        "{'name': 'unseen', 'shape': {'sphere': 0.1}, 'position': [2, 1.2, 0], 'group': 4}], "
        "'ragdolls': [{'name': 'ghost', 'position': [-2, 1.1, 0], 'mask': 4, 'group': 8}]",
        1);
    assert_near(trace_position(trace, 90, "held").y, 1.2, 0.005);
    assert_near(trace_position(trace, 90, "blind").y, 0.1, 0.005);
    assert_near(trace_position(trace, 90, "unseen").y, 0.1, 0.005);
    assert_below(trace_position(trace, 90, "ghost/head").y, -1);
}

static void self_collision_keeps_the_legs_apart(void** state) {
    (void)state;
    for (int collide = 0; collide < 2; collide++) {
        const trace_file* const trace = run_scene(
            scratch_format(
                WEIGHTLESS
                "'ragdolls': [{'name': 'bob', 'self_collision': %s}], 'actions': ["
                "{'do': 'force', 'target': 'bob/left_foot', 'force': [-10, 0, 0], 'seconds': 1}, "
                "{'do': 'force', 'target': 'bob/right_foot', 'force': [10, 0, 0], 'seconds': 1}]",
                collide ? "true" : "false"),
            0.6);
        const float apart = trace_position(trace, 54, "bob/left_foot").x -
                            trace_position(trace, 54, "bob/right_foot").x;
        assert_above(collide ? apart : -apart, 0.03);
    }
}

static void a_body_has_a_top_angular_speed(void** state) {
    (void)state;
    const trace_file* const trace = run_scene(
        WEIGHTLESS "'bodies': [" BALL(", 'angular_velocity': [0, 50, 0], 'max_angular_speed': "
                                      "7") "], "
                                           "'ragdolls': [{'name': 'bob', 'max_angular_speed': "
                                           "3}], 'actions': ["
                                           "{'do': 'angular_impulse', 'target': 'bob/head', "
                                           "'impulse': [0, 1, 0]}]",
        0.1);
    assert_near(trace_get_body(trace, 9, "a").angular_velocity.y, 7, 0.01);
    assert_below(glms_vec3_norm(trace_get_body(trace, 1, "bob/head").angular_velocity), 3.3);
}

static double stretch_with(int iterations) {
    const trace_file* const trace = run_scene(
        scratch_format(
            "'bodies': [{'name': 'link', 'shape': {'sphere': 0.1}, 'mass': 0.01, 'position': [0, "
            "5.5, 0]}, " BALL(
                ", 'extra_iterations': %d") "], 'joints': ["
                                            "{'name': 'top', 'kind': 'impulse', 'a': 'link'}, "
                                            "{'name': 'j', 'kind': 'impulse', 'a': 'a', 'b': "
                                            "'link'}]",
            iterations),
        0.1);
    return 5 - trace_position(trace, 9, "a").y;
}

static void extra_iterations_tighten_an_island(void** state) {
    (void)state;
    assert_below(fabs(stretch_with(64)), 0.7 * stretch_with(0));
}

static void a_hit_names_its_objects_and_their_parts(void** state) {
    (void)state;
    const trace_file* const trace =
        run_scene(WEIGHTLESS "'ragdolls': [{'name': 'bob'}], 'bodies': ["
                             "{'name': 'car', 'shape': {'sphere': 0.1}, 'position': [0, 1.65, 3]}, "
                             "{'name': 'wheel', 'part_of': 'car', 'shape': {'compound': "
                             "[{'sphere': 0.01}, {'sphere': 0.1}]}, 'position': [0, 1.65, 0.5], "
                             "'velocity': [0, 0, -3]}]",
                  0.2);
    uint32_t line = 0;
    const cJSON* const hit = trace_find_event(trace, "hit", NULL, &line);
    const bool bob_first = strcmp(text_of(hit, "object"), "bob") == 0;
    assert_string_equal(text_of(hit, bob_first ? "body" : "other"), "bob/head");
    assert_string_equal(text_of(hit, bob_first ? "object" : "other_object"), "bob");
    assert_string_equal(text_of(hit, bob_first ? "other" : "body"), "wheel");
    assert_string_equal(text_of(hit, bob_first ? "other_object" : "object"), "car");
    assert_near(number_of(hit, bob_first ? "shapes.1" : "shapes.0"), 1, 0);
    assert_near(fabs(number_of(hit, "relative_velocity.2")), 3, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_works_with_only_an_anchor_and_an_axis),
        cmocka_unit_test(a_spring_has_its_length_stiffness_and_damping),
        cmocka_unit_test(a_rope_joins_two_centres_and_may_be_slack),
        cmocka_unit_test(a_rope_that_is_anchored_in_its_hook_reaches_its_load),
        cmocka_unit_test(limits_take_each_form),
        cmocka_unit_test(a_generic_joint_treats_each_axis_apart),
        cmocka_unit_test(motors_reach_their_targets_or_stall),
        cmocka_unit_test(anchors_may_be_local),
        cmocka_unit_test(a_joint_breaks_above_its_force_or_torque),
        cmocka_unit_test(a_joint_has_a_kind_and_may_let_its_bodies_collide),
        cmocka_unit_test(a_compound_stands_on_its_shapes),
        cmocka_unit_test(groups_and_masks_choose_what_collides),
        cmocka_unit_test(self_collision_keeps_the_legs_apart),
        cmocka_unit_test(a_body_has_a_top_angular_speed),
        cmocka_unit_test(extra_iterations_tighten_an_island),
        cmocka_unit_test(a_hit_names_its_objects_and_their_parts),
    };
    return run_on_both_solvers(tests, COUNT_OF(tests));
}
