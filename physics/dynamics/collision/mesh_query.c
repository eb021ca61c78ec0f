#include "dynamics/collision/mesh_query.h"

#include "dynamics/collision/distance.h"
#include "dynamics/collision/simplex.h"

// Keeps rounding from steering a ray past a flat box.
static const float RAY_WIDTH = 1e-4F;

// Two triangles work out the same number for the edge they share, so no ray slips between them.
static bool line_crosses(const vec3s corners[3], vec3s from, vec3s travel) {
    int left = 0;
    int right = 0;
    for (int i = 0; i < 3; i++) {
        const precise start = precise_sub(widened(corners[i]), widened(from));
        const precise end = precise_sub(widened(corners[(i + 1) % 3]), widened(from));
        const double turn = precise_dot(precise_cross(start, end), widened(travel));
        left += turn >= 0.0;
        right += turn <= 0.0;
    }
    return left == 3 || right == 3;
}

static const tree_triangle* first_crossing(const triangle_tree* tree, vec3s from, vec3s travel,
                                           float* fraction) {
    tree_search search = {
        .tree = tree, .box = bounds_around(from, glms_vec3_broadcast(RAY_WIDTH)), .travel = travel};
    const tree_triangle* first = NULL;
    *fraction = 1.0F;
    for (const tree_triangle* triangle; (triangle = tree_search_next(&search));) {
        vec3s corners[3];
        tree_triangle_corners(tree, triangle, corners);
        const float share = glms_vec3_dot(glms_vec3_sub(corners[0], from), triangle->normal) /
                            glms_vec3_dot(travel, triangle->normal);
        if (share >= 0.0F && share <= *fraction && line_crosses(corners, from, travel)) {
            first = triangle;
            *fraction = share;
            search.travel = glms_vec3_scale(travel, share);
        }
    }
    return first;
}

// From inside a closed mesh, the first thing in any direction is the back of a triangle.
bool tree_contains(const triangle_tree* tree, vec3s point) {
    const bounds box = tree->nodes[0].box;
    if (!tree->solid || !bounds_overlap(box, (bounds){point, point})) {
        return false;
    }
    const vec3s travel =
        glms_vec3_scale(vec3_of(0.31F, 1.0F, 0.17F), 1.0F + box.high.y - box.low.y);
    float fraction = 0.0F;
    const tree_triangle* const first = first_crossing(tree, point, travel, &fraction);
    return first && glms_vec3_dot(first->normal, travel) > 0.0F;
}

bool tree_cast_ray(const triangle_tree* tree, vec3s from, vec3s to, ray_hit* hit) {
    const vec3s travel = glms_vec3_sub(to, from);
    if (tree_contains(tree, from)) {
        *hit = (ray_hit){.point = from};
        return true;
    }
    const tree_triangle* const first = first_crossing(tree, from, travel, &hit->fraction);
    if (first) {
        const bool from_back = glms_vec3_dot(first->normal, travel) > 0.0F;
        hit->point = vec3_along(from, travel, hit->fraction);
        hit->normal = from_back ? glms_vec3_negate(first->normal) : first->normal;
    }
    return first != NULL;
}

bool tree_sweep(const triangle_tree* tree, const convex* solid, vec3s travel, ray_hit* hit) {
    if (tree_contains(tree, convex_center(solid))) {
        *hit = (ray_hit){.point = convex_center(solid)};
        return true;
    }
    tree_search search = {.tree = tree,
                          .box = bounds_swept(convex_bounds(solid), glms_vec3_zero(), RAY_WIDTH),
                          .travel = travel};
    hit->fraction = INFINITY;
    for (const tree_triangle* triangle; (triangle = tree_search_next(&search));) {
        vec3s corners[3];
        tree_triangle_corners(tree, triangle, corners);
        const convex flat = convex_of_points(corners, 3);
        ray_hit next;
        if (convex_cast(&flat, solid, travel, &next) && next.fraction < hit->fraction) {
            *hit = next;
            search.travel = glms_vec3_scale(travel, next.fraction);
        }
    }
    return hit->fraction <= 1.0F;
}

vec3s tree_nearest_point(const triangle_tree* tree, vec3s point) {
    if (tree_contains(tree, point)) {
        return point;
    }
    // The search starts small and doubles, so that a near answer costs little in a large mesh.
    const bounds box = tree->nodes[0].box;
    const vec3s entry = glms_vec3_minv(glms_vec3_maxv(point, box.low), box.high);
    float radius = glms_vec3_distance(entry, point) + 0.01F;
    vec3s nearest = glms_vec3_broadcast(INFINITY);
    bool found = false;
    while (!found && radius < BOUNDS_LIMIT) {
        tree_search search = {.tree = tree,
                              .box = bounds_around(point, glms_vec3_broadcast(radius))};
        for (const tree_triangle* triangle; (triangle = tree_search_next(&search));) {
            simplex corners = {.count = 3};
            for (int i = 0; i < 3; i++) {
                corners.vertices[i].point =
                    precise_sub(widened(tree->vertices[triangle->corners[i]]), widened(point));
            }
            const vec3s offset = narrowed(simplex_shrink(&corners));
            if (glms_vec3_norm(offset) <= radius) {
                found = true;
                radius = glms_vec3_norm(offset);
                nearest = glms_vec3_add(point, offset);
                search.box = bounds_around(point, glms_vec3_broadcast(radius));
            }
        }
        radius *= 2.0F;
    }
    return nearest;
}

bool tree_within(const triangle_tree* tree, const convex* solid, float distance) {
    tree_search search = {.tree = tree,
                          .box = bounds_swept(convex_bounds(solid), glms_vec3_zero(), distance)};
    for (const tree_triangle* triangle; (triangle = tree_search_next(&search));) {
        vec3s corners[3];
        tree_triangle_corners(tree, triangle, corners);
        const convex flat = convex_of_points(corners, 3);
        if (convex_within(&flat, solid, distance)) {
            return true;
        }
    }
    return tree_contains(tree, convex_center(solid));
}
