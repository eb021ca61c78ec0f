#include "cli/ragdoll_checks.h"

#include "base/array.h"
#include "cli/program.h"
#include "cli/trace_file.h"
#include "io/file.h"

#include <stdio.h>

enum { TICK_HZ = 90, KEYS_CAPACITY = 1 << 16 };

typedef struct solver_limits {
    const char* name;
    float drop_gap;
    float shaken_gap;
} solver_limits;

static const solver_limits SOLVERS[] = {{"articulated", 0.001F, 0.005F}, {"ode", 0.04F, 0.04F}};

typedef struct trial {
    const char* model;
    const solver_limits* solver;
} trial;

// Where the hand is at a time, from where it began.
typedef vec3s hand_path(float time);

static trace_file run_trial(trial with, const char* placing, const char* keys, double seconds) {
    const char* const scene = scratch_json(
        "ragdoll.json",
        "{'version': 1, 'world': {'solver': '%s'}, 'hands': {'right': [%s]},"
        " 'ragdolls': [{'name': 'bob', %s, 'model': %s}]}",
        with.solver->name, keys, placing, with.model ? scratch_format("'%s'", with.model) : "null");
    return trace_file_simulate(scene, seconds);
}

// Prints a figure, and gives 1 if it misses, so that one run shows them all.
static int misses(trial with, const char* what, double value, double limit) {
    printf("%-22s %-12s %-28s %8.3f (at most %g)\n",
           with.model ? file_name(with.model) : "mannequin", with.solver->name, what, value, limit);
    return !(value <= limit);
}

// The time from which every bone stays asleep, or infinity.
static double sleep_time(const trace_file* trace) {
    uint32_t line = trace->count;
    for (bool asleep = true; asleep && line > 0; line -= asleep) {
        for (const cJSON* body = trace_bodies(trace, line - 1)->child; body; body = body->next) {
            asleep = asleep && trace_get_body(trace, line - 1, body->string).asleep;
        }
    }
    return line < trace->count ? (double)line / TICK_HZ : INFINITY;
}

void check_ragdoll_drop(const char* model) {
    const char* const placings[] = {
        "'position': [0, 0.5, 0]",
        "'position': [0, 1, 0], 'rotation': [0.3, 0.2, 0.4, 0.84]",
        "'position': [0, 2.4, 0], 'rotation': [0.9, 0.1, -0.2, 0.3]",
    };
    int missed = 0;
    for (uint32_t solver = 0; solver < COUNT_OF(SOLVERS); solver++) {
        const trial with = {model, &SOLVERS[solver]};
        double gap = 0.0;
        double asleep_at = 0.0;
        for (uint32_t index = 0; index < COUNT_OF(placings); index++) {
            trace_file trace = run_trial(with, placings[index], "", 5.0);
            assert_below(trace_get_body(&trace, trace.count - 1, "bob/chest").pose.position.y, 0.7);
            gap = fmax(gap, trace_worst_joint_gap(&trace));
            asleep_at = fmax(asleep_at, sleep_time(&trace));
            trace_file_free(&trace);
        }
        missed += misses(with, "gap in a drop, mm", 1e3 * gap, 1e3 * with.solver->drop_gap);
        missed += misses(with, "asleep after, s", asleep_at, 5.0);
    }
    assert_int_equal(missed, 0);
}

// Grabs just past the right wrist of the standing ragdoll, and checks that the hold lasts.
static trace_file run_held(trial with, hand_path* path, int seconds) {
    const char* const standing = "'position': [0, 0, 0]";
    trace_file trace = run_trial(with, standing, "", 0.0);
    const vec3s wrist = trace_get_body(&trace, 0, "bob/right_hand").pose.position;
    const vec3s elbow = trace_get_body(&trace, 0, "bob/right_lower_arm").pose.position;
    const vec3s hold = vec3_along(wrist, glms_vec3_normalize(glms_vec3_sub(wrist, elbow)), 0.05F);
    trace_file_free(&trace);

    static char keys[KEYS_CAPACITY];
    size_t length = 0;
    for (int tick = 0; tick <= seconds * TICK_HZ; tick++) {
        const vec3s at = glms_vec3_add(hold, path((float)tick / TICK_HZ));
        length += (size_t)snprintf(keys + length, sizeof keys - length,
                                   "%s{'t': %.9g, 'position': [%g, %g, %g], 'grip': 1}",
                                   tick ? "," : "", (double)tick / TICK_HZ, at.x, at.y, at.z);
        assert_true(length < sizeof keys);
    }
    trace = run_trial(with, standing, keys, seconds);
    assert_true(trace_has_event(&trace, "grab", "bob/right_hand"));
    assert_false(trace_has_event(&trace, "release", NULL));
    return trace;
}

// Up by 1.5 m, and then 0.5 m from peak to peak at 2 Hz: first sideways, then up and down.
static vec3s lift_and_shake(float time) {
    const float swing = 0.25F * sinf(4.0F * GLM_PIf * fmaxf(time - 2.0F, 0.0F));
    return vec3_of(time < 4.0F ? swing : 0.0F, fminf(time, 1.5F) + (time < 4.0F ? 0.0F : swing), 0);
}

void check_ragdoll_shaken(const char* model) {
    int missed = 0;
    for (uint32_t solver = 0; solver < COUNT_OF(SOLVERS); solver++) {
        const trial with = {model, &SOLVERS[solver]};
        trace_file trace = run_held(with, lift_and_shake, 6);
        assert_above(trace_get_body(&trace, 2 * TICK_HZ, "bob/hips").pose.position.y, 1.0);
        missed += misses(with, "gap when shaken, mm", 1e3 * trace_worst_joint_gap(&trace),
                         1e3 * with.solver->shaken_gap);
        trace_file_free(&trace);
    }
    assert_int_equal(missed, 0);
}

// 1 m/s throughout: up, and then sideways.
static vec3s lift_and_carry(float time) {
    return vec3_of(fmaxf(time - 1.5F, 0.0F), fminf(time, 1.5F), 0);
}

void check_ragdoll_follows(const char* model) {
    int missed = 0;
    for (uint32_t solver = 0; solver < COUNT_OF(SOLVERS); solver++) {
        const trial with = {model, &SOLVERS[solver]};
        trace_file trace = run_held(with, lift_and_carry, 3);
        const vec3s hold = pose_unapply(trace_get_body(&trace, 0, "bob/right_hand").pose,
                                        trace_get_body(&trace, 0, "hands/right").pose.position);
        double lag = 0.0;
        for (uint32_t line = 0; line < trace.count; line++) {
            const vec3s held =
                pose_apply(trace_get_body(&trace, line, "bob/right_hand").pose, hold);
            const vec3s hand = trace_get_body(&trace, line, "hands/right").pose.position;
            lag = fmax(lag, glms_vec3_distance(held, hand));
        }
        missed += misses(with, "wrist's lag at 1 m/s, mm", 1e3 * lag, 20.0);
        trace_file_free(&trace);
    }
    assert_int_equal(missed, 0);
}
