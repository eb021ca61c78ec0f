#include "dynamics/collision/distance.h"

#include "dynamics/collision/simplex.h"

enum { MAX_SEARCH_STEPS = 48, MAX_ADVANCES = 24 };

static const float TOUCHING_GAP = 2e-5F;

typedef enum core_state { CORES_OUT_OF_REACH, CORES_APART, CORES_OVERLAP } core_state;

// The Gilbert-Johnson-Keerthi search. It gives up at the first axis whose gap cannot close.
static core_state search(const core_pair* pair, approach motion, simplex* nearest,
                         proximity* result) {
    const float radii = pair->a->radius + pair->b->radius;
    const vec3s guess = glms_vec3_sub(convex_center(pair->b), convex_center(pair->a));
    nearest->count = 1;
    nearest->vertices[0] = core_pair_support(pair, guess);
    double previous = INFINITY;
    for (int step = 0;; step++) {
        const precise point = simplex_shrink(nearest);
        const double distance = precise_length(point);
        if (distance < SEARCH_TOLERANCE) {
            return CORES_OVERLAP;
        }
        result->normal = narrowed(precise_scale(point, -1.0 / distance));
        result->separation = (float)distance - radii;
        const simplex_vertex added = core_pair_support(pair, result->normal);
        const double gap = precise_dot(point, added.point) / distance;
        if (!((float)gap - radii <= approach_reach(motion, result->normal))) {
            return CORES_OUT_OF_REACH;
        }
        if (distance - gap < SEARCH_TOLERANCE || distance >= previous || step == MAX_SEARCH_STEPS) {
            return CORES_APART;
        }
        previous = distance;
        nearest->vertices[nearest->count++] = added;
    }
}

static void set_surface_points(const core_pair* pair, const simplex* nearest, proximity* result) {
    simplex_witnesses(nearest, &result->on_a, &result->on_b);
    result->on_a = vec3_along(result->on_a, result->normal, pair->a->radius);
    result->on_b = vec3_along(result->on_b, result->normal, -pair->b->radius);
}

bool convex_proximity(const convex* a, const convex* b, approach motion, proximity* result) {
    const core_pair pair = {.a = a, .b = b};
    simplex nearest;
    const core_state state = search(&pair, motion, &nearest, result);
    if (state == CORES_OUT_OF_REACH) {
        return false;
    }
    if (state == CORES_OVERLAP) {
        const float depth = simplex_expand(&nearest, &pair, &result->normal);
        result->separation = -depth - a->radius - b->radius;
    }
    set_surface_points(&pair, &nearest, result);
    return true;
}

bool convex_within(const convex* a, const convex* b, float distance) {
    simplex nearest;
    proximity result;
    return search(&(core_pair){.a = a, .b = b}, (approach){.slack = distance}, &nearest, &result) !=
           CORES_OUT_OF_REACH;
}

sweep_outcome convex_sweep(const convex* a, const convex* b, approach motion, proximity* result) {
    const core_pair pair = {a, b, motion.travel};
    simplex nearest;
    proximity passing;
    const core_state state = search(&pair, (approach){.slack = motion.slack}, &nearest, &passing);
    if (state == CORES_OUT_OF_REACH) {
        return SWEEP_CLEAR;
    }
    if (state == CORES_OVERLAP || passing.separation <= 0.0F) {
        return SWEEP_HIT;
    }
    set_surface_points(&pair, &nearest, &passing);
    passing.separation = glms_vec3_dot(glms_vec3_sub(passing.on_b, passing.on_a), passing.normal);
    passing.on_a = vec3_along(passing.on_b, passing.normal, -passing.separation);
    *result = passing;
    return SWEEP_NEAR_MISS;
}

// Each step closes the gap along the latest normal, which can never pass through `a`.
float convex_advance(const convex* a, convex* b, vec3s travel, proximity* nearest) {
    const vec3s start = b->position;
    float share = 0.0F;
    for (int step = 0; step < MAX_ADVANCES && nearest->separation > TOUCHING_GAP; step++) {
        const float closing = -glms_vec3_dot(travel, nearest->normal);
        const float gap = nearest->separation - 0.5F * TOUCHING_GAP;
        if (!(gap <= closing * (1.0F - share))) {
            return INFINITY;
        }
        share += gap / closing;
        b->position = vec3_along(start, travel, share);
        if (!convex_proximity(a, b, (approach){.slack = INFINITY}, nearest)) {
            return INFINITY;
        }
    }
    return share;
}

bool convex_cast(const convex* a, const convex* b, vec3s travel, ray_hit* hit) {
    proximity gap;
    if (!convex_proximity(a, b, (approach){travel, TOUCHING_GAP}, &gap)) {
        return false;
    }
    convex moved = *b;
    const float fraction = convex_advance(a, &moved, travel, &gap);
    *hit = (ray_hit){gap.on_a, gap.normal, fraction};
    return fraction <= 1.0F;
}
