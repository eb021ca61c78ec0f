#include "dynamics/collision/narrow_phase.h"

// Capsules at less than this sine to each other touch along their length.
static const float PARALLEL_SINE = 0.1F;
static const float LEAST_OVERLAP = 2e-3F;
static const float LEVEL_DEPTH = 1e-4F;

// Two cores, a.position + s * a.axis and b.position + t * b.axis, with s and t from -1 to 1.
typedef struct core_lines {
    vec3s offset; // From a's centre to b's.
    float aa, ab, bb;
    float a_offset, b_offset;
} core_lines;

static inline float clamped_ratio(float numerator, float denominator) {
    return glm_clamp(numerator / (denominator + 1e-20F), -1.0F, 1.0F);
}

static inline float nearest_on_a(const core_lines* lines, float t) {
    return clamped_ratio(lines->a_offset + lines->ab * t, lines->aa);
}

static inline float nearest_on_b(const core_lines* lines, float s) {
    return clamped_ratio(lines->ab * s - lines->b_offset, lines->bb);
}

static inline vec3s between_cores(const part* a, const part* b, vec3s offset, float s, float t) {
    return vec3_along(vec3_along(offset, b->axis, t), a->axis, -s);
}

static inline manifold_point point_on(const part* b, float t, vec3s normal, float separation) {
    const vec3s core = vec3_along(b->pose.position, b->axis, t);
    return (manifold_point){vec3_along(core, normal, -b->radius - 0.5F * separation), separation};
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
static void spread_along(const part* a, const part* b, const core_lines* lines, float reach,
                         manifold* result) {
    const float ends[2] = {nearest_on_b(lines, -1.0F), nearest_on_b(lines, 1.0F)};
    if ((ends[1] - ends[0]) * (ends[1] - ends[0]) * lines->bb < LEAST_OVERLAP * LEAST_OVERLAP) {
        return;
    }
    const manifold_point nearest = result->points[0];
    bool keep_nearest = true;
    result->point_count = 0;
    for (int i = 0; i < 2; i++) {
        const vec3s gap = between_cores(a, b, lines->offset, nearest_on_a(lines, ends[i]), ends[i]);
        const float separation = glms_vec3_norm(gap) - a->radius - b->radius;
        if (separation <= reach) {
            result->points[result->point_count++] =
                point_on(b, ends[i], result->normal, separation);
            keep_nearest = keep_nearest && nearest.separation < separation - LEVEL_DEPTH;
        }
    }
    if (keep_nearest) {
        result->points[result->point_count++] = nearest;
    }
}

void collide_rounds(const part* a, const part* b, const approach* motion, manifold* result) {
    const vec3s offset = glms_vec3_sub(b->pose.position, a->pose.position);
    const core_lines lines = {offset,
                              glms_vec3_norm2(a->axis),
                              glms_vec3_dot(a->axis, b->axis),
                              glms_vec3_norm2(b->axis),
                              glms_vec3_dot(a->axis, offset),
                              glms_vec3_dot(b->axis, offset)};
    const float skew = glm_max(lines.aa * lines.bb - lines.ab * lines.ab, 0.0F);
    const float guess = clamped_ratio(lines.a_offset * lines.bb - lines.b_offset * lines.ab, skew);
    const float t = nearest_on_b(&lines, guess);
    const vec3s gap = between_cores(a, b, offset, nearest_on_a(&lines, t), t);
    const float distance = glms_vec3_norm(gap);
    const float separation = distance - a->radius - b->radius;
    const vec3s normal =
        distance > 1e-5F ? glms_vec3_scale(gap, 1.0F / distance) : across_both(a, b);
    const float reach = approach_reach(*motion, normal);
    if (!(separation <= reach)) {
        return;
    }
    result->normal = normal;
    result->point_count = 1;
    result->points[0] = point_on(b, t, normal, separation);
    if (skew < PARALLEL_SINE * PARALLEL_SINE * lines.aa * lines.bb) {
        spread_along(a, b, &lines, reach, result);
    }
}

void collide_plane_round(const part* a, const part* b, const approach* motion, manifold* result) {
    const vec3s normal = a->axis;
    const float reach = approach_reach(*motion, normal);
    const float middle =
        glms_vec3_dot(glms_vec3_sub(b->pose.position, a->pose.position), normal) - b->radius;
    const float rise = glms_vec3_dot(b->axis, normal);
    uint32_t count = 0;
    if (middle - rise <= reach) {
        result->points[count++] = point_on(b, -1.0F, normal, middle - rise);
    }
    if (middle + rise <= reach && glms_vec3_norm2(b->axis) > 0.0F) {
        result->points[count++] = point_on(b, 1.0F, normal, middle + rise);
    }
    result->normal = normal;
    result->point_count = count;
}
