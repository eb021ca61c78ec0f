// How near two convex solids are, and whether a motion brings them together.
#ifndef DYNAMICS_COLLISION_DISTANCE_H
#define DYNAMICS_COLLISION_DISTANCE_H

#include "dynamics/collision/convex.h"
#include "dynamics/collision/query.h"

// How `b` may move against `a` in the coming step.
typedef struct approach {
    vec3s travel;
    float slack;
} approach;

typedef struct proximity {
    vec3s normal;     // From a to b.
    float separation; // Negative when they overlap.
    vec3s on_a;
    vec3s on_b;
} proximity;

// The widest gap along a normal from a to b that could close.
static inline float approach_reach(approach motion, vec3s normal) {
    return motion.slack + glm_max(-glms_vec3_dot(motion.travel, normal), 0.0F);
}

// Whether the place where `b` lands may be far from the place that is nearest now.
static inline bool approach_is_fast(approach motion, vec3s normal) {
    const float sideways = 0.015F;
    const float far = 0.1F;
    const float closing = -glms_vec3_dot(motion.travel, normal);
    return glms_vec3_norm2(motion.travel) - closing * closing > sideways * sideways ||
           closing > far;
}

// Whether a contact across this gap would push on a `b` that may in truth pass by.
static inline bool approach_may_miss(approach motion, vec3s normal, float separation) {
    return approach_is_fast(motion, normal) && separation > 0.0F &&
           -glms_vec3_dot(motion.travel, normal) > separation;
}

// The nearest points, or the shortest way out. False when the gap is out of reach.
bool convex_proximity(const convex* a, const convex* b, approach motion, proximity* result);

bool convex_within(const convex* a, const convex* b, float distance);

typedef enum sweep_outcome { SWEEP_CLEAR, SWEEP_NEAR_MISS, SWEEP_HIT } sweep_outcome;

// A near miss is one within the slack. Only then is `result` set: to the gap today along a normal
// that the travel does not close. Both points then lie where `b` is now, since a lever to anywhere
// else would turn its spin into a hop.
sweep_outcome convex_sweep(const convex* a, const convex* b, approach motion, proximity* result);

// Moves `b` along `travel` until it touches `a`, and gives the share of the way, or a number above
// 1 for a miss. `nearest` holds their proximity before and after.
float convex_advance(const convex* a, convex* b, vec3s travel, proximity* nearest);

// Where on `a`, and how far along `travel`, `b` first touches it.
bool convex_cast(const convex* a, const convex* b, vec3s travel, ray_hit* hit);

#endif
