#include "dynamics/collision/patch.h"

#include "dynamics/collision/convex.h"

#include <string.h>

// Points this near the deepest count as level with it, so that noise does not reorder them.
static const float LEVEL_DEPTH = 3e-4F;
// At rest, a higher point's worth falls as its gap grows, so a rocking body keeps the point that it
// will meet first. As the reach grows, width counts for more, until at about FAST_REACH a point at
// the very limit is worth half.
static const float RESTING_REACH = 0.01F;
static const float FAST_REACH = 0.06F;
// A point must widen the patch by this much to be kept.
static const float LEAST_GAIN = 3e-4F;
static const float LEAST_AREA = 1e-4F;
// Of two points that score alike, the earlier wins.
static const float TIE_FACTOR = 1.002F;
static const float WITNESS_DEPTH = 5e-5F;

void patch_start(contact_patch* patch, vec3s normal, float reach) {
    patch->normal = normal;
    patch->reach = reach;
    patch->deepest = INFINITY;
    patch->count = 0;
}

void patch_add(contact_patch* patch, manifold_point point) {
    if (!(point.separation <= patch->reach)) {
        return;
    }
    if (patch->count == PATCH_CAPACITY) {
        patch_reduce(patch);
    }
    patch->points[patch->count++] = point;
    patch->deepest = glm_min(point.separation, patch->deepest);
}

void patch_add_witness(contact_patch* patch, manifold_point point) {
    if (point.separation < patch->deepest - WITNESS_DEPTH) {
        patch_add(patch, point);
    }
}

// Of the level points, the farthest in a fixed direction that few edges are square to.
static uint32_t first_point(const contact_patch* patch, float level) {
    const vec3s direction = vec3_of(0.811F, 0.473F, 0.344F);
    uint32_t best = 0;
    float best_height = -INFINITY;
    for (uint32_t i = 0; i < patch->count; i++) {
        const float height = glms_vec3_dot(patch->points[i].position, direction);
        if (patch->points[i].separation <= level && height > best_height) {
            best_height = height;
            best = i;
        }
    }
    return best;
}

// A patch's points in its plane, measured from the first one chosen.
typedef struct flat_points {
    uint32_t count;
    float x[PATCH_CAPACITY];
    float y[PATCH_CAPACITY];
    float worth[PATCH_CAPACITY];
    float gain[PATCH_CAPACITY]; // How far each lies outside the points chosen so far.
} flat_points;

// With an end at the origin, which the other may share.
static void measure_from_segment(flat_points* flat, vec2s end) {
    const vec2s gradient = glms_vec2_divs(end, glms_vec2_norm2(end) + 1e-20F);
    for (uint32_t i = 0; i < flat->count; i++) {
        const float share = glm_clamp_zo(flat->x[i] * gradient.x + flat->y[i] * gradient.y);
        const float x = flat->x[i] - end.x * share;
        const float y = flat->y[i] - end.y * share;
        flat->gain[i] = sqrtf(x * x + y * y);
    }
}

// The area gained, over the length of the first side.
static void measure_from_triangle(flat_points* flat, const vec2s corners[3]) {
    const float turn = glms_vec2_cross(corners[1], corners[2]);
    const float scale = copysignf(1.0F, turn) / glms_vec2_norm(corners[1]);
    memset(flat->gain, 0, flat->count * sizeof *flat->gain);
    for (int corner = 0; corner < 3; corner++) {
        const vec2s start = corners[corner];
        const vec2s side = glms_vec2_scale(glms_vec2_sub(corners[(corner + 1) % 3], start), scale);
        for (uint32_t i = 0; i < flat->count; i++) {
            const float beyond = (flat->x[i] - start.x) * side.y - (flat->y[i] - start.y) * side.x;
            flat->gain[i] = glm_max(beyond, flat->gain[i]);
        }
    }
}

// PATCH_CAPACITY when none gains enough.
static uint32_t best_gain(const flat_points* flat) {
    uint32_t best = PATCH_CAPACITY;
    float score_to_beat = 0.0F;
    for (uint32_t i = 0; i < flat->count; i++) {
        const float score = flat->gain[i] * flat->worth[i];
        if (score > score_to_beat && flat->gain[i] > LEAST_GAIN) {
            score_to_beat = score * TIE_FACTOR;
            best = i;
        }
    }
    return best;
}

// As a box's face gives: four points that turn the same way, all well apart.
static bool is_quadrilateral(const contact_patch* patch) {
    float least = INFINITY;
    float most = -INFINITY;
    for (uint32_t i = 0; i < 4; i++) {
        const vec3s corner = patch->points[i].position;
        const vec3s cross =
            glms_vec3_cross(glms_vec3_sub(patch->points[(i + 1) % 4].position, corner),
                            glms_vec3_sub(patch->points[(i + 3) % 4].position, corner));
        least = glm_min(glms_vec3_dot(cross, patch->normal), least);
        most = glm_max(glms_vec3_dot(cross, patch->normal), most);
    }
    return least > LEAST_AREA || most < -LEAST_AREA;
}

void patch_reduce(contact_patch* patch) {
    if (patch->count < 2 || (patch->count == 4 && is_quadrilateral(patch))) {
        return;
    }
    const vec3s across = perpendicular_to(patch->normal);
    const vec3s up = glms_vec3_cross(patch->normal, across);
    const float level = patch->deepest + LEVEL_DEPTH;
    manifold_point kept[MANIFOLD_MAX_POINTS] = {patch->points[first_point(patch, level)]};
    const float haste = glm_max(patch->reach - RESTING_REACH, 0.0F);
    const float discount = 1.0F / (LEVEL_DEPTH + haste * patch->reach / FAST_REACH);
    flat_points flat;
    flat.count = patch->count;
    for (uint32_t i = 0; i < flat.count; i++) {
        const vec3s offset = glms_vec3_sub(patch->points[i].position, kept[0].position);
        const float above = glm_max(patch->points[i].separation - level, 0.0F);
        flat.x[i] = glms_vec3_dot(offset, across);
        flat.y[i] = glms_vec3_dot(offset, up);
        flat.worth[i] = 1.0F / (1.0F + above * discount);
    }
    vec2s chosen[MANIFOLD_MAX_POINTS] = {0};
    uint32_t count = 1;
    for (; count < MANIFOLD_MAX_POINTS && count < flat.count; count++) {
        if (count < 3) {
            measure_from_segment(&flat, chosen[count - 1]);
        } else {
            measure_from_triangle(&flat, chosen);
        }
        const uint32_t best = best_gain(&flat);
        if (best == PATCH_CAPACITY) {
            break;
        }
        chosen[count] = (vec2s){{flat.x[best], flat.y[best]}};
        kept[count] = patch->points[best];
    }
    patch->count = count;
    memcpy(patch->points, kept, sizeof kept);
}

void patch_to_manifold(contact_patch* patch, pose frame, manifold* result) {
    patch_reduce(patch);
    result->normal = quat_rotate(frame.rotation, patch->normal);
    result->point_count = patch->count;
    for (uint32_t i = 0; i < patch->count; i++) {
        result->points[i].position = pose_apply(frame, patch->points[i].position);
        result->points[i].separation = patch->points[i].separation;
    }
}
