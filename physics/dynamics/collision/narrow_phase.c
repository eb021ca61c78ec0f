#include "dynamics/collision/narrow_phase.h"

#include "dynamics/collision/clip.h"

// Most contacts with a box are with the middle of one face, and need no search. That is so when
// the other's lowest point is over the face, and further from its edges than it is deep.
static bool over_box_face(const convex* box, const convex* other, proximity* result) {
    const vec3s center = glms_vec3_sub(convex_center(other), box->position);
    int axis = 0;
    float best = -INFINITY;
    for (int i = 0; i < 3; i++) {
        const float out = fabsf(glms_vec3_dot(center, box->axes.col[i])) - box->half_size.raw[i];
        axis = out > best ? i : axis;
        best = glm_max(out, best);
    }
    const float side = copysignf(1.0F, glms_vec3_dot(center, box->axes.col[axis]));
    const vec3s normal = glms_vec3_scale(box->axes.col[axis], side);
    const vec3s lowest =
        vec3_along(convex_support(other, glms_vec3_negate(normal)), normal, -other->radius);
    const vec3s offset = glms_vec3_sub(lowest, box->position);
    const float separation = glms_vec3_dot(offset, normal) - box->half_size.raw[axis];
    for (int i = 0; i < 3; i++) {
        const float out = i == axis ? 0.0F : fabsf(glms_vec3_dot(offset, box->axes.col[i]));
        if (!(box->half_size.raw[i] - out >= glm_max(-separation, 0.0F))) {
            return false;
        }
    }
    *result = (proximity){normal, separation, vec3_along(lowest, normal, -separation), lowest};
    return true;
}

static void collide_solids(const part* a, const part* b, approach motion, manifold* result) {
    const pose frame = frame_at(b->pose.position);
    const convex solid_a = part_convex(a, frame);
    const convex solid_b = part_convex(b, frame);
    proximity nearest;
    const bool found = (a->kind == PART_BOX && over_box_face(&solid_a, &solid_b, &nearest)) ||
                       convex_proximity(&solid_a, &solid_b, motion, &nearest);
    if (found && nearest.separation <= approach_reach(motion, nearest.normal)) {
        contact_patch patch;
        clip_around(&solid_a, &solid_b, &nearest, motion, &patch);
        patch_to_manifold(&patch, frame, result);
    }
}

static void collide_plane(const part* a, const part* b, approach motion, manifold* result) {
    const pose frame = frame_at(b->pose.position);
    const float height = glms_vec3_dot(glms_vec3_sub(a->pose.position, frame.position), a->axis);
    const convex solid = part_convex(b, frame);
    contact_patch patch;
    patch_start(&patch, a->axis, approach_reach(motion, a->axis));
    clip_to_plane(&solid, height, &patch);
    patch_to_manifold(&patch, frame, result);
}

// A contact acts as an endless plane, which would also stop a body that is going to pass by.
static void remove_ghost(const part* a, const part* b, const approach* motion, manifold* result) {
    float separation = INFINITY;
    for (uint32_t i = 0; i < result->point_count; i++) {
        separation = glm_min(result->points[i].separation, separation);
    }
    if (!approach_may_miss(*motion, result->normal, separation)) {
        return;
    }
    const pose frame = frame_at(b->pose.position);
    const convex solid_a = part_convex(a, frame);
    const convex solid_b = part_convex(b, frame);
    proximity passing;
    const sweep_outcome outcome = convex_sweep(&solid_a, &solid_b, *motion, &passing);
    if (outcome == SWEEP_CLEAR) {
        result->point_count = 0;
    } else if (outcome == SWEEP_NEAR_MISS) {
        const vec3s middle = glms_vec3_scale(glms_vec3_add(passing.on_a, passing.on_b), 0.5F);
        result->normal = passing.normal;
        result->point_count = 1;
        result->points[0] = (manifold_point){pose_apply(frame, middle), passing.separation};
    }
}

uint32_t collide_parts(const part* a, const part* b, const approach* motion,
                       manifold results[PAIR_MAX_MANIFOLDS]) {
    const uint64_t key = (uint64_t)a->serial << 32 | b->serial;
    if (!part_is_convex(b)) {
        return 0;
    }
    if (a->kind == PART_MESH) {
        return collide_mesh(a, b, motion, key, results);
    }
    results->key = key;
    results->point_count = 0;
    if (a->kind == PART_ROUND) {
        collide_rounds(a, b, motion, results);
    } else if (a->kind != PART_PLANE) {
        collide_solids(a, b, *motion, results);
    } else if (b->kind == PART_ROUND) {
        collide_plane_round(a, b, motion, results);
    } else {
        collide_plane(a, b, *motion, results);
    }
    if (results->point_count > 0 && a->kind != PART_PLANE) {
        remove_ghost(a, b, motion, results);
    }
    return results->point_count > 0;
}
