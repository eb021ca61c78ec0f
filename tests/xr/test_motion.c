// Controller velocities and recentring, with the kinds of data that real runtimes give.
#include "base/pose.h"
#include "support/test.h"
#include "xr/motion.h"
#include "xr/space.h"

static const XrSpaceLocationFlags tracked = 0xF;
static const XrSpaceVelocityFlags both_valid = 0x3;
static const XrTime period = 11111111;

// A hand that circles at 3 m/s and 6 rad/s, tilted so that its axes are not the world's.
typedef struct circling {
    XrSpaceLocation location;
    XrSpaceVelocity velocity;
} circling;

static circling circle_at(XrTime time) {
    const float angle = 6.0F * (float)xr_seconds(time);
    const versors turn =
        glms_quat_mul(glms_quat(angle, 0.0F, 1.0F, 0.0F), glms_quat(GLM_PI_2f, 1.0F, 0.0F, 0.0F));
    return (circling){
        {.locationFlags = tracked,
         .pose = {{turn.x, turn.y, turn.z, turn.w}, {0.5F * sinf(angle), 1, 0.5F * cosf(angle)}}},
        {.velocityFlags = both_valid,
         .linearVelocity = {3.0F * cosf(angle), 0.0F, -3.0F * sinf(angle)},
         .angularVelocity = {0.0F, 6.0F, 0.0F}},
    };
}

static gpn_hand_input feed(xr_motion* motion, XrTime time, circling sample) {
    gpn_hand_input input = {0};
    xr_motion_update(motion, time, &sample.location, &sample.velocity, &input);
    return input;
}

static float error_of(gpn_vec3 value, XrVector3f truth) {
    return glms_vec3_distance(vec3_from_public(value), vec3_from_public(xr_to_vec3(truth)));
}

typedef enum fault { NO_FAULT, NOT_VALID, ZERO, OWN_AXES, NOT_FINITE, FAULT_COUNT } fault;

static circling spoil(circling sample, fault kind) {
    XrSpaceVelocity* const velocity = &sample.velocity;
    if (kind == NOT_VALID) {
        *velocity = (XrSpaceVelocity){.linearVelocity.y = 99.0F};
    } else if (kind == ZERO) {
        *velocity = (XrSpaceVelocity){.velocityFlags = both_valid};
    } else if (kind == OWN_AXES) {
        velocity->angularVelocity = (XrVector3f){0.0F, 0.0F, -6.0F};
    } else if (kind == NOT_FINITE) {
        velocity->linearVelocity.x = NAN;
        velocity->angularVelocity.z = INFINITY;
    }
    return sample;
}

static void velocities_are_right_whatever_the_runtime_says(void** state) {
    (void)state;
    for (fault kind = NO_FAULT; kind < FAULT_COUNT; kind++) {
        xr_motion motion = {0};
        feed(&motion, 0, spoil(circle_at(0), kind));
        for (XrTime time = period; time < 200 * period; time += period) {
            const circling truth = circle_at(time);
            const gpn_hand_input input = feed(&motion, time, spoil(truth, kind));
            assert_true(input.tracked && input.has_velocity);
            // A difference of poses is half a frame old: 18 m/s² for 5.6 ms.
            assert_below(error_of(input.velocity, truth.velocity.linearVelocity),
                         kind == NO_FAULT ? 1e-6 : 0.11);
            assert_below(error_of(input.angular_velocity, truth.velocity.angularVelocity), 0.01);
        }
    }
}

static void guessed_and_broken_poses_are_not_tracked(void** state) {
    (void)state;
    circling samples[5];
    for (uint32_t index = 0; index < XR_COUNT(samples); index++) {
        samples[index] = circle_at(0);
    }
    samples[0].location.locationFlags = 0;
    samples[1].location.locationFlags &= ~XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    samples[2].location.pose.position.y = NAN;
    samples[3].location.pose.orientation = (XrQuaternionf){0};
    samples[4].location.pose.orientation.w = INFINITY;
    for (uint32_t index = 0; index < XR_COUNT(samples); index++) {
        assert_false(feed(&(xr_motion){0}, 0, samples[index]).tracked);
    }
}

static void a_jump_is_no_velocity(void** state) {
    (void)state;
    const circling here = spoil(circle_at(0), NOT_VALID);
    circling near = here;
    circling far = here;
    near.location.pose.position.x += 0.1F;
    far.location.pose.position.x += 1.0F;
    xr_motion motion = {0};
    feed(&motion, 0, here);
    assert_false(feed(&motion, period, far).has_velocity);
    // Nor is a return from lost tracking, a change over a long gap, or one in no time.
    feed(&motion, 2 * period, (circling){0});
    assert_false(feed(&motion, 3 * period, near).has_velocity);
    assert_false(feed(&motion, 30 * period, here).has_velocity);
    assert_false(feed(&motion, 30 * period, near).has_velocity);
}

static void a_recentring_is_taken_once_and_on_time(void** state) {
    (void)state;
    for (int announcements = 1; announcements <= 5; announcements++) {
        xr_space space = {.type = XR_REFERENCE_SPACE_TYPE_STAGE};
        const XrEventDataReferenceSpaceChangePending ours = {.referenceSpaceType = space.type,
                                                             .changeTime = 3 * period};
        const XrEventDataReferenceSpaceChangePending other = {
            .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL, .changeTime = period};
        for (int frame = 0; frame < 8; frame++) {
            if (frame < announcements) {
                xr_space_announce_change(&space, &ours);
                xr_space_announce_change(&space, &other);
            }
            assert_int_equal(xr_space_take_change(&space, frame * period), frame == 3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(velocities_are_right_whatever_the_runtime_says),
        cmocka_unit_test(guessed_and_broken_poses_are_not_tracked),
        cmocka_unit_test(a_jump_is_no_velocity),
        cmocka_unit_test(a_recentring_is_taken_once_and_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
