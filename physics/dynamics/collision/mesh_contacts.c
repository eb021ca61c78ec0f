// Contacts of a convex solid with a triangle mesh, worked out in the mesh's axes about the solid.
#include "dynamics/collision/mesh_contacts.h"

#include "dynamics/collision/clip.h"
#include "dynamics/collision/mesh_query.h"

enum { MAX_WAITING = 64, MAX_SHIELDS = 4 };

// A facet deeper than this behind a triangle may be passing under it, without touching it.
static const float TRUSTED_DEPTH = 4e-3F;
static const float WAFER_HEIGHT = 5e-4F;
// Heights that differ by less than this count as level.
static const float LEVEL_HEIGHT = 2e-4F;

// A triangle, with the side of it that the body is on.
typedef struct near_triangle {
    const tree_triangle* source;
    vec3s corners[3];
    vec3s normal;
    vec3s lowest;  // The body's point that is farthest against the normal.
    float gap;     // Of that point, over the triangle's plane.
    vec3s landing; // The part of the travel that takes the body to that plane.
} near_triangle;

typedef struct mesh_meeting {
    const triangle_tree* tree;
    vec3s origin; // Of the working frame, in the mesh's.
    convex body;
    vec3s center;
    float inner_radius;
    approach motion;
    patch_set patches;
    // Faces that hold the whole body off their planes, so that it cannot meet edges that are flush.
    uint32_t shield_count;
    near_triangle shields[MAX_SHIELDS];
    // Triangles that need a search, unless a shield turns up.
    uint32_t waiting_count;
    near_triangle waiting[MAX_WAITING];
    near_triangle way_out; // For a body whose centre has sunk into a closed mesh.
    // The deepest overlap whose shortest way out is barred by neighbouring triangles.
    near_triangle blocked;
    proximity blocked_way;
    // Where the travel would first take the centre through a triangle, if the share is under 1.
    float crossing_share;
    vec3s crossing_normal;
} mesh_meeting;

static bool is_over(const near_triangle* triangle, vec3s point) {
    const vec3s* const corners = triangle->corners;
    for (int i = 0; i < 3; i++) {
        const vec3s side = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        const vec3s inward = glms_vec3_cross(triangle->source->normal, side);
        if (glms_vec3_dot(glms_vec3_sub(point, corners[i]), inward) < 0.0F) {
            return false;
        }
    }
    return true;
}

// A wafer that sinks as a contact yields may have its centre just through a sheet. While part of it
// still stands out, it belongs to the front.
static bool is_behind(const mesh_meeting* meeting, vec3s corner, vec3s normal) {
    const float height = glms_vec3_dot(glms_vec3_sub(meeting->center, corner), normal);
    if (height >= 0.0F || height < -0.5F * TRUSTED_DEPTH) {
        return height < 0.0F;
    }
    const vec3s top = convex_support(&meeting->body, normal);
    return glms_vec3_dot(glms_vec3_sub(top, corner), normal) + meeting->body.radius < WAFER_HEIGHT;
}

static bool is_shielded(const mesh_meeting* meeting, const near_triangle* triangle) {
    for (uint32_t i = 0; i < meeting->shield_count; i++) {
        const near_triangle* const shield = &meeting->shields[i];
        float highest = -INFINITY;
        for (int corner = 0; corner < 3; corner++) {
            const vec3s offset = glms_vec3_sub(triangle->corners[corner], shield->corners[0]);
            highest = glm_max(glms_vec3_dot(offset, shield->normal), highest);
        }
        if (fabsf(highest) < LEVEL_HEIGHT) {
            return true;
        }
    }
    return false;
}

// The contact with the flat of the triangle, where the body will be when it lands on that plane.
// False, with nothing kept, when it is deeper than `floor`.
static bool touch_face(mesh_meeting* meeting, const near_triangle* triangle, float floor) {
    const vec3s normal = triangle->normal;
    const vec3s lowest = glms_vec3_add(triangle->lowest, triangle->landing);
    const float gap = triangle->gap + glms_vec3_dot(triangle->landing, normal);
    const convex flat = convex_of_points(triangle->corners, 3);
    convex body = meeting->body;
    body.position = triangle->landing;
    contact_patch found;
    patch_start(&found, normal, approach_reach(meeting->motion, normal));
    clip_solids(&flat, &body, &found);
    if (is_over(triangle, lowest)) {
        patch_add_witness(&found, contact_behind(lowest, normal, gap));
    }
    if (found.deepest < floor) {
        return false;
    }
    const bool holds_lowest = found.deepest < gap + LEVEL_HEIGHT;
    patch_set_add(&meeting->patches, &found, triangle->landing, holds_lowest);
    if (holds_lowest && meeting->shield_count < MAX_SHIELDS && !is_shielded(meeting, triangle)) {
        meeting->shields[meeting->shield_count++] = *triangle;
    }
    return true;
}

static void touch_nearest(mesh_meeting* meeting, const convex* flat, const convex* body,
                          const proximity* nearest) {
    contact_patch found;
    clip_around(flat, body, nearest, meeting->motion, &found);
    patch_set_add(&meeting->patches, &found, body->position, true);
}

// The general case, where an edge or a corner may be what touches. A fast body is met where it
// will strike.
static void touch_anywhere(mesh_meeting* meeting, const near_triangle* triangle) {
    const approach motion = meeting->motion;
    const convex flat = convex_of_points(triangle->corners, 3);
    convex body = meeting->body;
    proximity nearest;
    if (!convex_proximity(&flat, &body, motion, &nearest)) {
        return;
    }
    if (approach_may_miss(motion, nearest.normal, nearest.separation)) {
        const sweep_outcome outcome = convex_sweep(&flat, &body, motion, &nearest);
        if (outcome == SWEEP_CLEAR ||
            (outcome == SWEEP_HIT &&
             convex_advance(&flat, &body, motion.travel, &nearest) > 1.0F)) {
            return;
        }
    }
    const float facing = glms_vec3_dot(nearest.normal, triangle->normal);
    const bool on_face = facing > 0.999999F;
    const bool open = facing > -0.9999F && !is_shielded(meeting, triangle);
    if (on_face ||
        (open && tree_triangle_exposed(meeting->tree, triangle->source, nearest.normal))) {
        nearest.normal = on_face ? triangle->normal : nearest.normal;
        touch_nearest(meeting, &flat, &body, &nearest);
        return;
    }
    touch_face(meeting, triangle, glm_min(nearest.separation, 0.0F) - TRUSTED_DEPTH);
    if (open && nearest.separation < meeting->blocked_way.separation) {
        meeting->blocked = *triangle;
        meeting->blocked_way = nearest;
    }
}

// The share of the travel after which the lowest point is past every edge that it nears.
static float share_to_enter(const near_triangle* triangle, vec3s travel, int* last_edge) {
    const vec3s* const corners = triangle->corners;
    float latest = 0.0F;
    for (int i = 0; i < 3; i++) {
        const vec3s side = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        const vec3s inward = glms_vec3_normalize(glms_vec3_cross(triangle->source->normal, side));
        const float outside = glms_vec3_dot(glms_vec3_sub(corners[i], triangle->lowest), inward);
        const float nearing = glms_vec3_dot(travel, inward);
        if (nearing > 0.0F && outside + LEVEL_HEIGHT > latest * nearing) {
            latest = (outside + LEVEL_HEIGHT) / nearing;
            *last_edge = i;
        }
    }
    return latest;
}

// A body that slides a little sunk meets the plane of the next slope just short of its triangle.
static void find_landing(const mesh_meeting* meeting, near_triangle* triangle, float closing) {
    const vec3s travel = meeting->motion.travel;
    const float touchdown = glm_max(triangle->gap, 0.0F) / closing;
    int edge = 0;
    const float entry = share_to_enter(triangle, travel, &edge);
    const bool slips_in =
        entry > touchdown && entry < 1.0F && triangle->gap - entry * closing > -TRUSTED_DEPTH &&
        is_over(triangle, vec3_along(triangle->lowest, travel, entry)) &&
        !tree_edge_is_ridge(meeting->tree, triangle->source, edge, triangle->normal);
    triangle->landing = glms_vec3_scale(travel, slips_in ? entry : touchdown);
}

static void watch_center(mesh_meeting* meeting, const near_triangle* triangle, float closing) {
    const float height =
        glms_vec3_dot(glms_vec3_sub(meeting->center, triangle->corners[0]), triangle->normal);
    const float share = height / closing;
    if (share > 0.0F && share < meeting->crossing_share &&
        is_over(triangle, vec3_along(meeting->center, meeting->motion.travel, share))) {
        meeting->crossing_share = share;
        meeting->crossing_normal = triangle->normal;
    }
}

static void meet_front(mesh_meeting* meeting, near_triangle* triangle, bool has_ridge) {
    const approach motion = meeting->motion;
    const float closing = -glms_vec3_dot(motion.travel, triangle->normal);
    if (closing > glm_max(triangle->gap, 0.0F)) {
        watch_center(meeting, triangle, closing);
        if (approach_is_fast(motion, triangle->normal)) {
            find_landing(meeting, triangle, closing);
        }
    }
    const bool face_only =
        !has_ridge || is_over(triangle, glms_vec3_add(triangle->lowest, triangle->landing));
    if (face_only && touch_face(meeting, triangle, -TRUSTED_DEPTH)) {
        return;
    }
    if (meeting->waiting_count < MAX_WAITING) {
        meeting->waiting[meeting->waiting_count++] = *triangle;
    } else {
        touch_anywhere(meeting, triangle);
    }
}

static void meet_triangle(mesh_meeting* meeting, const tree_triangle* source) {
    near_triangle triangle = {.source = source};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] =
            glms_vec3_sub(meeting->tree->vertices[source->corners[i]], meeting->origin);
    }
    const bool behind = is_behind(meeting, triangle.corners[0], source->normal);
    const bool from_back = behind && !meeting->tree->solid;
    const vec3s down = from_back ? source->normal : glms_vec3_negate(source->normal);
    triangle.normal = glms_vec3_negate(down);
    triangle.lowest = vec3_along(convex_support(&meeting->body, down), down, meeting->body.radius);
    triangle.gap = glms_vec3_dot(glms_vec3_sub(triangle.corners[0], triangle.lowest), down);
    if (behind && !from_back) {
        if (triangle.gap > meeting->way_out.gap && is_over(&triangle, meeting->center)) {
            meeting->way_out = triangle;
        }
    } else if (triangle.gap <= approach_reach(meeting->motion, triangle.normal)) {
        meet_front(meeting, &triangle,
                   source->ridges & (from_back ? TREE_BACK_RIDGE : TREE_FRONT_RIDGE));
    }
}

static void touch_plane(mesh_meeting* meeting, vec3s normal, vec3s point) {
    contact_patch found;
    patch_start(&found, normal, approach_reach(meeting->motion, normal));
    clip_to_plane(&meeting->body, glms_vec3_dot(point, normal), &found);
    patch_set_add(&meeting->patches, &found, glms_vec3_zero(), true);
}

static void lift_out(mesh_meeting* meeting) {
    if (meeting->way_out.source &&
        tree_contains(meeting->tree, glms_vec3_add(meeting->origin, meeting->center))) {
        touch_plane(meeting, meeting->way_out.normal, meeting->way_out.corners[0]);
    }
}

// A body that has pierced the surface goes back the way it came. Otherwise, as where two corners
// meet, a barred way out is better than none.
static void unblock(mesh_meeting* meeting) {
    const vec3s tip = meeting->blocked.lowest;
    ray_hit hit;
    if (tree_cast_ray(meeting->tree, glms_vec3_add(meeting->origin, meeting->center),
                      glms_vec3_add(meeting->origin, tip), &hit) &&
        hit.fraction > 0.0F) {
        const vec3s surface = glms_vec3_sub(hit.point, meeting->origin);
        const float gap = glms_vec3_dot(glms_vec3_sub(tip, surface), hit.normal);
        contact_patch found;
        patch_start(&found, hit.normal, approach_reach(meeting->motion, hit.normal));
        patch_add(&found, contact_behind(tip, hit.normal, gap));
        patch_set_add(&meeting->patches, &found, glms_vec3_zero(), true);
    } else if (patch_set_deepest(&meeting->patches) > 0.5F * meeting->blocked_way.separation) {
        const convex flat = convex_of_points(meeting->blocked.corners, 3);
        touch_nearest(meeting, &flat, &meeting->body, &meeting->blocked_way);
    }
}

// Whatever becomes of the body's edges and corners, its centre stays on this side.
static void hold_center(mesh_meeting* meeting) {
    const vec3s normal = meeting->crossing_normal;
    const float height = -meeting->crossing_share * glms_vec3_dot(meeting->motion.travel, normal);
    const float depth = glm_min(glm_min(meeting->inner_radius, TRUSTED_DEPTH), 0.5F * height);
    contact_patch found;
    patch_start(&found, normal, approach_reach(meeting->motion, normal));
    patch_add(&found,
              contact_behind(vec3_along(meeting->center, normal, -depth), normal, height - depth));
    patch_set_add(&meeting->patches, &found, glms_vec3_zero(), true);
}

static void meet_each_triangle(mesh_meeting* meeting, tree_search search) {
    meeting->shield_count = meeting->waiting_count = 0;
    meeting->way_out = (near_triangle){.gap = -INFINITY};
    meeting->blocked_way.separation = 0.0F;
    meeting->crossing_share = 1.0F;
    for (const tree_triangle* triangle; (triangle = tree_search_next(&search));) {
        meet_triangle(meeting, triangle);
    }
    for (uint32_t i = 0; i < meeting->waiting_count; i++) {
        const near_triangle* const triangle = &meeting->waiting[i];
        if (!is_shielded(meeting, triangle) || !touch_face(meeting, triangle, -TRUSTED_DEPTH)) {
            touch_anywhere(meeting, triangle);
        }
    }
    if (meeting->crossing_share < 1.0F) {
        hold_center(meeting);
    }
    lift_out(meeting);
    if (meeting->blocked_way.separation < 0.0F) {
        unblock(meeting);
    }
}

// Where all the triangles near the body lie in one plane and none has a free edge, that plane
// stands for them. False elsewhere.
static bool meet_flat_ground(mesh_meeting* meeting, tree_search search) {
    const triangle_tree* const tree = meeting->tree;
    const tree_triangle* const first = tree_search_next(&search);
    if (!first) {
        return true;
    }
    const vec3s anchor = tree->vertices[first->corners[0]];
    for (const tree_triangle* triangle = first; triangle; triangle = tree_search_next(&search)) {
        const vec3s offset = glms_vec3_sub(tree->vertices[triangle->corners[0]], anchor);
        if (triangle->ridges || glms_vec3_distance2(triangle->normal, first->normal) > 1e-8F ||
            fabsf(glms_vec3_dot(offset, first->normal)) > LEVEL_HEIGHT) {
            return false;
        }
    }
    const vec3s corner = glms_vec3_sub(anchor, meeting->origin);
    const bool behind = is_behind(meeting, corner, first->normal);
    touch_plane(meeting, behind && !tree->solid ? glms_vec3_negate(first->normal) : first->normal,
                corner);
    return true;
}

uint32_t collide_mesh(const part* a, const part* b, manifold results[PAIR_MAX_MANIFOLDS]) {
    const approach motion = parts_approach(a, b);
    const pose frame = {b->pose.position, a->pose.rotation};
    mesh_meeting meeting; // Its arrays are too large to clear for every pair.
    meeting.tree = a->tree;
    meeting.origin = pose_unapply(a->pose, frame.position);
    meeting.body = part_convex(b, frame);
    meeting.center = convex_center(&meeting.body);
    meeting.inner_radius = part_inner_radius(b);
    meeting.motion = (approach){quat_unrotate(frame.rotation, motion.travel), motion.slack};
    meeting.patches.count = 0;
    const bounds box = bounds_swept(convex_bounds(&meeting.body), glms_vec3_zero(), motion.slack);
    const tree_search search = {
        .tree = a->tree,
        .box = {glms_vec3_add(box.low, meeting.origin), glms_vec3_add(box.high, meeting.origin)},
        .travel = meeting.motion.travel};
    if (!meet_flat_ground(&meeting, search)) {
        meet_each_triangle(&meeting, search);
    }
    return patch_set_to_manifolds(&meeting.patches, frame, parts_key(a, b), results);
}
