#include "dynamics/collision/patch.h"

#include "dynamics/collision/convex.h"

// Points this near the deepest count as level with it, so that noise does not reorder them.
static const float LEVEL_DEPTH = 3e-4F;
// A point this far above the level ones is worth half as much.
static const float HALF_WORTH_GAP = 1e-3F;
// A point must widen the patch by this much to be kept.
static const float LEAST_GAIN = 3e-4F;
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

static float distance_from_segment(vec2s point, vec2s start, vec2s end) {
    const vec2s along = glms_vec2_sub(end, start);
    const vec2s offset = glms_vec2_sub(point, start);
    const float share = glm_clamp_zo(glms_vec2_dot(offset, along) / glms_vec2_norm2(along));
    return glms_vec2_distance(offset, glms_vec2_scale(along, share));
}

// How far a point lies outside one, two or three others. Beyond a triangle it is the area gained,
// over the length of the first side.
static float gain(vec2s point, const vec2s* chosen, uint32_t count) {
    if (count == 1) {
        return glms_vec2_distance(point, chosen[0]);
    }
    if (count == 2) {
        return distance_from_segment(point, chosen[0], chosen[1]);
    }
    const vec2s base = glms_vec2_sub(chosen[1], chosen[0]);
    const float turn = glms_vec2_cross(base, glms_vec2_sub(chosen[2], chosen[0]));
    float area = 0.0F;
    for (uint32_t i = 0; i < 3; i++) {
        const vec2s side = glms_vec2_sub(chosen[(i + 1) % 3], chosen[i]);
        const float beyond = glms_vec2_cross(glms_vec2_sub(point, chosen[i]), side);
        area = glm_max(area, turn < 0.0F ? -beyond : beyond);
    }
    return area / glms_vec2_norm(base);
}

void patch_reduce(contact_patch* patch) {
    if (patch->count < 2) {
        return;
    }
    const vec3s across = perpendicular_to(patch->normal);
    const vec3s up = glms_vec3_cross(patch->normal, across);
    const float level = patch->deepest + LEVEL_DEPTH;
    manifold_point kept[MANIFOLD_MAX_POINTS] = {patch->points[first_point(patch, level)]};
    vec2s flat[PATCH_CAPACITY];
    float worth[PATCH_CAPACITY];
    for (uint32_t i = 0; i < patch->count; i++) {
        const vec3s offset = glms_vec3_sub(patch->points[i].position, kept[0].position);
        const float above = glm_max(patch->points[i].separation - level, 0.0F);
        flat[i] = (vec2s){{glms_vec3_dot(offset, across), glms_vec3_dot(offset, up)}};
        worth[i] = HALF_WORTH_GAP / (HALF_WORTH_GAP + above);
    }
    vec2s chosen[MANIFOLD_MAX_POINTS] = {0};
    uint32_t count = 1;
    for (; count < MANIFOLD_MAX_POINTS && count < patch->count; count++) {
        float best_score = 0.0F;
        for (uint32_t i = 0; i < patch->count; i++) {
            const float gained = gain(flat[i], chosen, count);
            if (gained > LEAST_GAIN && gained * worth[i] > best_score * TIE_FACTOR) {
                best_score = gained * worth[i];
                chosen[count] = flat[i];
                kept[count] = patch->points[i];
            }
        }
        if (best_score == 0.0F) {
            break;
        }
    }
    patch->count = count;
    patch->deepest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        patch->points[i] = kept[i];
        patch->deepest = glm_min(kept[i].separation, patch->deepest);
    }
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
