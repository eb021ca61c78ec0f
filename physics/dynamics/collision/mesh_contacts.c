// Contacts of a convex solid with a triangle mesh, worked out in the mesh's axes.
#include "dynamics/collision/narrow_phase.h"

#include "base/random.h"
#include "dynamics/collision/clip.h"

// Contacts whose normals are within 2 degrees share a manifold.
static const float MERGE_COSINE = 0.9994F;
// A facet deeper than this behind a triangle may be passing under it, without touching it.
static const float TRUSTED_DEPTH = 4e-3F;
// A thin body whose centre has sunk into a closed mesh is lifted out from this deep.
static const float RESCUE_DEPTH = 0.02F;

typedef struct mesh_meeting {
    const triangle_tree* tree;
    vec3s origin; // Of the working frame, in the mesh's.
    convex body;
    vec3s center;
    approach motion;
    uint32_t patch_count;
    contact_patch patches[PAIR_MAX_MANIFOLDS];
} mesh_meeting;

// A triangle, with the side of it that the body is on.
typedef struct near_triangle {
    const tree_triangle* source;
    convex solid;
    vec3s normal;
    vec3s lowest; // The body's point that is farthest against the normal.
    float gap;    // Of that point, over the triangle's plane.
    bool has_ridge;
} near_triangle;

// The patch with a normal like this one, a new one, or in the end the one furthest from touching.
static contact_patch* patch_for(mesh_meeting* meeting, const contact_patch* found) {
    contact_patch* spare = &meeting->patches[0];
    for (uint32_t i = 0; i < meeting->patch_count; i++) {
        contact_patch* const patch = &meeting->patches[i];
        if (glms_vec3_dot(patch->normal, found->normal) > MERGE_COSINE) {
            return patch;
        }
        spare = patch->deepest > spare->deepest ? patch : spare;
    }
    if (meeting->patch_count < PAIR_MAX_MANIFOLDS) {
        spare = &meeting->patches[meeting->patch_count++];
    } else if (spare->deepest <= found->deepest) {
        return NULL;
    }
    patch_start(spare, found->normal, INFINITY);
    return spare;
}

// `found` was made with the body moved on by `shift`. The points go back with the body.
static void keep(mesh_meeting* meeting, contact_patch* found, vec3s shift) {
    const float closed = -glms_vec3_dot(shift, found->normal);
    const vec3s back = vec3_along(glms_vec3_negate(shift), found->normal, -0.5F * closed);
    found->deepest += closed;
    contact_patch* const patch = found->deepest <= found->reach ? patch_for(meeting, found) : NULL;
    if (!patch) {
        return;
    }
    if (found->deepest < patch->deepest) {
        patch->normal = found->normal;
    }
    patch->reach = found->reach;
    for (uint32_t i = 0; i < found->count; i++) {
        const manifold_point point = found->points[i];
        patch_add(patch,
                  (manifold_point){glms_vec3_add(point.position, back), point.separation + closed});
    }
}

static bool is_over(const near_triangle* triangle, vec3s point) {
    const vec3s* const corners = triangle->solid.points;
    for (int i = 0; i < 3; i++) {
        const vec3s side = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        const vec3s inward = glms_vec3_cross(triangle->source->normal, side);
        if (glms_vec3_dot(glms_vec3_sub(point, corners[i]), inward) < 0.0F) {
            return false;
        }
    }
    return true;
}

// The contact with the flat of the triangle, where the body will be when it lands on that plane.
// False, with nothing kept, when it is deeper than `floor`.
static bool touch_face(mesh_meeting* meeting, const near_triangle* triangle, vec3s shift,
                       float floor) {
    const vec3s normal = triangle->normal;
    const vec3s lowest = glms_vec3_add(triangle->lowest, shift);
    contact_patch found;
    patch_start(&found, normal, approach_reach(meeting->motion, normal));
    meeting->body.position = shift;
    clip_solids(&triangle->solid, &meeting->body, &found);
    meeting->body.position = glms_vec3_zero();
    if (is_over(triangle, lowest)) {
        const float gap = triangle->gap + glms_vec3_dot(shift, normal);
        patch_add_witness(&found, contact_behind(lowest, normal, gap));
    }
    if (found.deepest < floor) {
        return false;
    }
    keep(meeting, &found, shift);
    return true;
}

static vec3s shift_to_landing(const mesh_meeting* meeting, const near_triangle* triangle) {
    const approach motion = meeting->motion;
    if (!approach_may_miss(motion, triangle->normal, triangle->gap) ||
        triangle->gap < motion.slack) {
        return glms_vec3_zero();
    }
    const float closing = -glms_vec3_dot(motion.travel, triangle->normal);
    return glms_vec3_scale(motion.travel, triangle->gap / closing);
}

// The general case, where an edge or a corner may be what touches.
static void touch_anywhere(mesh_meeting* meeting, const near_triangle* triangle, vec3s landing) {
    const approach motion = meeting->motion;
    convex body = meeting->body;
    proximity nearest;
    if (!convex_proximity(&triangle->solid, &body, motion, &nearest)) {
        return;
    }
    if (approach_may_miss(motion, nearest.normal, nearest.separation)) {
        const sweep_outcome outcome = convex_sweep(&triangle->solid, &body, motion, &nearest);
        if (outcome == SWEEP_CLEAR ||
            (outcome == SWEEP_HIT &&
             convex_advance(&triangle->solid, &body, motion.travel, &nearest) > 1.0F)) {
            return;
        }
    }
    const float facing = glms_vec3_dot(nearest.normal, triangle->normal);
    const bool on_face = facing > 0.999999F;
    if (on_face || (facing > -MERGE_COSINE &&
                    tree_triangle_exposed(meeting->tree, triangle->source, nearest.normal))) {
        contact_patch found;
        nearest.normal = on_face ? triangle->normal : nearest.normal;
        clip_around(&triangle->solid, &body, &nearest, motion, &found);
        keep(meeting, &found, body.position);
        return;
    }
    const bool sunk = facing <= -MERGE_COSINE && nearest.separation < 0.0F;
    const float depth = sunk ? RESCUE_DEPTH : TRUSTED_DEPTH - glm_min(nearest.separation, 0.0F);
    touch_face(meeting, triangle, landing, -depth);
}

static void meet_triangle(mesh_meeting* meeting, const tree_triangle* source) {
    near_triangle triangle;
    const vec3s corner =
        glms_vec3_sub(meeting->tree->vertices[source->corners[0]], meeting->origin);
    const bool behind =
        glms_vec3_dot(glms_vec3_sub(meeting->center, corner), source->normal) < 0.0F;
    const bool from_back = behind && !meeting->tree->solid;
    const vec3s down = from_back ? source->normal : glms_vec3_negate(source->normal);
    triangle.normal = glms_vec3_negate(down);
    triangle.lowest = vec3_along(convex_support(&meeting->body, down), down, meeting->body.radius);
    triangle.gap = glms_vec3_dot(glms_vec3_sub(corner, triangle.lowest), down);
    if (!(triangle.gap <= approach_reach(meeting->motion, triangle.normal)) ||
        (behind && !from_back && triangle.gap < -RESCUE_DEPTH)) {
        return;
    }
    vec3s corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = glms_vec3_sub(meeting->tree->vertices[source->corners[i]], meeting->origin);
    }
    triangle.source = source;
    triangle.solid = convex_of_points(corners, 3);
    triangle.has_ridge = source->ridges & (from_back ? TREE_BACK_RIDGE : TREE_FRONT_RIDGE);
    const vec3s landing = shift_to_landing(meeting, &triangle);
    const bool face_only =
        !triangle.has_ridge || is_over(&triangle, glms_vec3_add(triangle.lowest, landing));
    if (!face_only || (behind && !from_back) ||
        !touch_face(meeting, &triangle, landing, -TRUSTED_DEPTH)) {
        touch_anywhere(meeting, &triangle, landing);
    }
}

// Named by its rounded normal, a manifold keeps its key while the body slides across triangles.
static uint64_t patch_key(uint64_t pair_key, vec3s normal, const manifold* earlier,
                          uint32_t count) {
    uint64_t key = hash_mix(pair_key);
    for (int axis = 0; axis < 3; axis++) {
        key = hash_mix(key + (uint64_t)(normal.raw[axis] * 4.0F + 4.5F));
    }
    key >>= 2;
    for (uint32_t i = 0; i < count; i++) {
        key += earlier[i].key == key;
    }
    return key;
}

uint32_t collide_mesh(const part* a, const part* b, const approach* motion, uint64_t pair_key,
                      manifold results[PAIR_MAX_MANIFOLDS]) {
    const pose frame = {b->pose.position, a->pose.rotation};
    mesh_meeting meeting;
    meeting.tree = a->tree;
    meeting.origin = pose_unapply(a->pose, frame.position);
    meeting.body = part_convex(b, frame);
    meeting.center = convex_center(&meeting.body);
    meeting.motion = (approach){quat_unrotate(frame.rotation, motion->travel), motion->slack};
    meeting.patch_count = 0;
    const bounds box = bounds_swept(convex_bounds(&meeting.body), glms_vec3_zero(), motion->slack);
    tree_search search = {
        .tree = a->tree,
        .box = {glms_vec3_add(box.low, meeting.origin), glms_vec3_add(box.high, meeting.origin)},
        .travel = meeting.motion.travel};
    for (const tree_triangle* triangle; (triangle = tree_search_next(&search));) {
        meet_triangle(&meeting, triangle);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < meeting.patch_count; i++) {
        patch_to_manifold(&meeting.patches[i], frame, &results[count]);
        results[count].key = patch_key(pair_key, meeting.patches[i].normal, results, count);
        count += results[count].point_count > 0;
    }
    return count;
}
