// The solvers trust each axis's direction to be the gradient of its position.
#include "base/random.h"
#include "dynamics/joint_lanes.h"
#include "support/test.h"

static vec3s random_vector(random_stream* stream, float size) {
    const float x = random_between(stream, -size, size);
    const float y = random_between(stream, -size, size);
    return vec3_of(x, y, random_between(stream, -size, size));
}

static axes_state measure(joint_lanes* lanes, versors child, versors parent) {
    wide_quat frames[2] = {0};
    wide_quat_set_lane(&frames[0], 0, child);
    wide_quat_set_lane(&frames[1], 0, parent);
    axes_state turns;
    joint_measure_turns(lanes, &frames[0], &frames[1], &turns);
    return turns;
}

static versors swung_and_twisted(versors base, vec3s angles) {
    const versors swing = quat_turned(glms_quat_identity(), vec3_of(0, angles.y, angles.z));
    const versors twist = quat_turned(glms_quat_identity(), vec3_of(angles.x, 0, 0));
    return glms_quat_mul(base, glms_quat_mul(swing, twist));
}

static void positions_and_directions_match_the_rotation(void** state) {
    random_stream stream = {3};
    for (int round = 0; round < 2000; round++) {
        const bool flipped = round % 2;
        joint_lanes lanes = {.flipped = {-(int32_t)flipped}};
        const versors b = quat_turned(glms_quat_identity(), random_vector(&stream, 4));
        const vec3s angles = round < 2 ? glms_vec3_zero() : random_vector(&stream, 1.6F);
        const versors a = swung_and_twisted(b, angles);
        const versors child = flipped ? b : a;
        const versors parent = flipped ? a : b;
        const vec3s nudge = random_vector(&stream, 0.01F);
        const axes_state now = measure(&lanes, child, parent);
        const axes_state after = measure(&lanes, quat_turned(child, nudge), parent);
        const axes_state before = measure(&lanes, child, quat_turned(parent, nudge));
        for (int axis = 0; axis < 3; axis++) {
            assert_near(now.positions[axis][0], angles.raw[axis], 1e-4);
            assert_near(0.5F * (after.positions[axis][0] - before.positions[axis][0]),
                        glms_vec3_dot(wide3_lane(&now.directions[axis], 0), nudge), 5e-5);
        }
    }
}

static void the_cone_is_an_ellipse(void** state) {
    joint_lanes lanes = {
        .turn = {.lower = {{-1}, {-0.5F}, {-1.2F}}, .upper = {{1}, {0.5F}, {1.2F}}, .round = {-1}}};
    const versors rest = glms_quat_identity();
    for (int step = 0; step < 60; step++) {
        const float around = 0.105F * (float)step;
        const vec3s edge = vec3_of(0.3F, 0.5F * cosf(around), 1.2F * sinf(around));
        const versors turned = swung_and_twisted(rest, edge);
        limit_row rows[3];
        axes_state turns = measure(&lanes, turned, rest);
        joint_turn_limits(&lanes, &turns, rows);
        assert_near(rows[1].gap[0], 0, 1e-4);
        const vec3s inward = wide3_lane(&rows[1].direction, 0);
        turns = measure(&lanes, quat_turned(turned, glms_vec3_scale(inward, 0.01F)), rest);
        joint_turn_limits(&lanes, &turns, rows);
        assert_near(rows[1].gap[0], 0.01F * glms_vec3_norm2(inward), 3e-4);
    }
}

static void a_stiff_direction_does_not_spoil_the_inverse(void** state) {
    random_stream stream = {4};
    for (int round = 0; round < 500; round++) {
        const vec3s stiff = glms_vec3_normalize(random_vector(&stream, 1));
        const vec3s soft = glms_vec3_normalize(glms_vec3_cross(stiff, random_vector(&stream, 1)));
        const wide_symmetric matrix =
            symmetric_add_outer(symmetric_add_diagonal((wide_symmetric){0}, wide_all(1)),
                                wide3_all(stiff), wide_all(1e4F));
        const wide3 image = symmetric_apply(symmetric_invert(matrix), wide3_all(soft));
        assert_below(glms_vec3_distance(wide3_lane(&image, 0), soft), 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_and_directions_match_the_rotation),
        cmocka_unit_test(the_cone_is_an_ellipse),
        cmocka_unit_test(a_stiff_direction_does_not_spoil_the_inverse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
