#include "dynamics/collision/round_contacts.h"

#include "dynamics/collision/bits.h"
#include "dynamics/wide/vector.h"

// Capsules at less than this sine to each other touch along their length.
static const float PARALLEL_SINE = 0.1F;
static const float LEAST_OVERLAP = 2e-3F;
static const float LEVEL_DEPTH = 1e-4F;
// Cores nearer than this give no direction.
static const float LEAST_DISTANCE = 1e-5F;

typedef struct wide_round {
    wide3 position, axis, travel;
    wide radius, slack;
} wide_round;

// Two cores, a.position + s * a.axis and b.position + t * b.axis, with s and t from -1 to 1.
typedef struct core_lines {
    wide_round a, b;
    wide3 offset; // From a's centre to b's.
    // Dot products of the axes and the offset.
    wide aa, ab, bb, a_offset, b_offset;
} core_lines;

// Where each lane's contact would be, for one place along b.
typedef struct wide_point {
    wide3 position;
    wide separation;
} wide_point;

WIDE_INLINE wide3 gather(const vec3s* a, const vec3s* b, const vec3s* c, const vec3s* d) {
    return (wide3){{a->x, b->x, c->x, d->x}, {a->y, b->y, c->y, d->y}, {a->z, b->z, c->z, d->z}};
}

WIDE_INLINE wide_round load_rounds(const part* const parts[LANES]) {
    _Static_assert(LANES == 4, "one part is named for each lane");
    const part *const a = parts[0], *const b = parts[1], *const c = parts[2], *const d = parts[3];
    return (wide_round){
        gather(&a->pose.position, &b->pose.position, &c->pose.position, &d->pose.position),
        gather(&a->axis, &b->axis, &c->axis, &d->axis),
        gather(&a->motion.travel, &b->motion.travel, &c->motion.travel, &d->motion.travel),
        {a->radius, b->radius, c->radius, d->radius},
        {a->motion.slack, b->motion.slack, c->motion.slack, d->motion.slack}};
}

WIDE_INLINE core_lines load_lines(const round_batch* batch) {
    const wide_round a = load_rounds(batch->a);
    const wide_round b = load_rounds(batch->b);
    const wide3 offset = wide3_sub(b.position, a.position);
    return (core_lines){.a = a,
                        .b = b,
                        .offset = offset,
                        .aa = wide3_dot(a.axis, a.axis),
                        .ab = wide3_dot(a.axis, b.axis),
                        .bb = wide3_dot(b.axis, b.axis),
                        .a_offset = wide3_dot(a.axis, offset),
                        .b_offset = wide3_dot(b.axis, offset)};
}

WIDE_INLINE wide clamped_ratio(wide numerator, wide denominator) {
    return wide_at_most(wide_at_least(numerator / wide_at_least(denominator, 1e-20F), -1.0F), 1.0F);
}

WIDE_INLINE wide nearest_on_b(const core_lines* lines, wide s) {
    return clamped_ratio(lines->ab * s - lines->b_offset, lines->bb);
}

// To a place on b's core, from the nearest point of a's.
WIDE_INLINE wide3 between_cores(const core_lines* lines, wide t) {
    const wide s = clamped_ratio(lines->a_offset + lines->ab * t, lines->aa);
    return wide3_along(wide3_along(lines->offset, lines->b.axis, t), lines->a.axis, -s);
}

WIDE_INLINE wide_point point_at(const core_lines* lines, wide t, wide distance, wide3 normal) {
    const wide separation = distance - lines->a.radius - lines->b.radius;
    const wide3 core = wide3_along(lines->b.position, lines->b.axis, t);
    return (wide_point){wide3_along(core, normal, -lines->b.radius - 0.5F * separation),
                        separation};
}

WIDE_INLINE manifold_point point_lane(const wide_point* point, uint32_t lane) {
    return (manifold_point){wide3_lane(&point->position, lane), point->separation[lane]};
}

// For cores that meet.
static vec3s across_both(const part* a, const part* b) {
    const vec3s cross = glms_vec3_cross(a->axis, b->axis);
    const float length = glms_vec3_norm(cross);
    const bool a_longer = glms_vec3_norm2(a->axis) > glms_vec3_norm2(b->axis);
    return length > 1e-6F ? glms_vec3_divs(cross, length)
                          : perpendicular_to(a_longer ? a->axis : b->axis);
}

// Adds the ends of the stretch where they lie side by side. The nearest point stays only if it is
// deeper than those.
static void spread_along(const round_batch* batch, wide3 normal, wide reach, uint32_t lanes,
                         manifold results[LANES]) {
    const core_lines lines = load_lines(batch);
    const wide places[2] = {nearest_on_b(&lines, wide_all(-1.0F)),
                            nearest_on_b(&lines, wide_all(1.0F))};
    wide_point ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] =
            point_at(&lines, places[i], wide3_length(between_cores(&lines, places[i])), normal);
    }
    const wide span = places[1] - places[0];
    for (lanes &= mask_bits(span * span * lines.bb > LEAST_OVERLAP * LEAST_OVERLAP); lanes;) {
        const uint32_t lane = take_bit(&lanes);
        manifold* const result = &results[lane];
        const manifold_point nearest = result->points[0];
        bool keep_nearest = true;
        result->point_count = 0;
        for (int i = 0; i < 2; i++) {
            const manifold_point end = point_lane(&ends[i], lane);
            if (end.separation <= reach[lane]) {
                result->points[result->point_count++] = end;
                keep_nearest = keep_nearest && nearest.separation < end.separation - LEVEL_DEPTH;
            }
        }
        if (keep_nearest) {
            result->points[result->point_count++] = nearest;
        }
    }
}

uint32_t collide_rounds(const round_batch* batch, manifold results[LANES]) {
    const core_lines lines = load_lines(batch);
    const wide skew = lines.aa * lines.bb - lines.ab * lines.ab;
    const wide s = clamped_ratio(lines.a_offset * lines.bb - lines.b_offset * lines.ab, skew);
    const wide t = nearest_on_b(&lines, s);
    const wide3 gap = between_cores(&lines, t);
    const wide distance = wide3_length(gap);
    wide3 normal = wide3_scale(gap, 1.0F / wide_at_least(distance, LEAST_DISTANCE));
    for (uint32_t lanes = mask_bits(distance < LEAST_DISTANCE); lanes;) {
        const uint32_t lane = take_bit(&lanes);
        wide3_set_lane(&normal, lane, across_both(batch->a[lane], batch->b[lane]));
    }
    const wide closing = wide3_dot(wide3_sub(lines.a.travel, lines.b.travel), normal);
    const wide reach = lines.a.slack + lines.b.slack + wide_at_least(closing, 0.0F);
    const wide_point nearest = point_at(&lines, t, distance, normal);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        results[lane].normal = wide3_lane(&normal, lane);
        results[lane].point_count = 1;
        results[lane].points[0] = point_lane(&nearest, lane);
    }
    const uint32_t touching = mask_bits(nearest.separation <= reach) & ((1U << batch->count) - 1);
    const uint32_t parallel = mask_bits(skew < PARALLEL_SINE * PARALLEL_SINE * lines.aa * lines.bb);
    if (touching & parallel) {
        spread_along(batch, normal, reach, touching & parallel, results);
    }
    return touching;
}

void collide_plane_round(const part* a, const part* b, manifold* result) {
    const vec3s normal = a->axis;
    const float reach = approach_reach(parts_approach(a, b), normal);
    const float middle =
        glms_vec3_dot(glms_vec3_sub(b->pose.position, a->pose.position), normal) - b->radius;
    const float rise = glms_vec3_dot(b->axis, normal);
    const bool has_two_ends = glms_vec3_norm2(b->axis) > 0.0F;
    uint32_t count = 0;
    for (int end = -1; end <= 1; end += 2) {
        const float separation = middle + (float)end * rise;
        const vec3s core = vec3_along(b->pose.position, b->axis, (float)end);
        result->points[count] =
            (manifold_point){vec3_along(core, normal, -b->radius - 0.5F * separation), separation};
        count += (separation <= reach) & (end < 0 || has_two_ends);
    }
    result->normal = normal;
    result->point_count = count;
}
