#include "dynamics/collision/triangle_tree.h"

#include "base/array.h"
#include "mesh/mesh.h"

enum { LEAF_TRIANGLES = 4, MAX_UNEVEN_DEPTH = 40 };

// An edge that bends by less than this sine is flat.
static const float FLAT_SINE = 2e-4F;
// A slope that counts as level when judging a contact normal.
static const float LEVEL_SINE = 0.01F;

typedef ARRAY(tree_node) node_list;

static bounds triangle_bounds(const triangle_tree* tree, const tree_triangle* triangle) {
    vec3s corners[3];
    tree_triangle_corners(tree, triangle, corners);
    return bounds_of_points(corners, 3);
}

static void copy_triangles(triangle_tree* tree, const gpn_mesh* mesh) {
    const gpn_mesh_arrays* const arrays = &mesh_info(mesh)->arrays;
    const uint32_t* const welded = mesh_position_ids(mesh);
    for (uint32_t i = 0; i < arrays->vertex_count; i++) {
        tree->vertices[i] = vec3_from_public(arrays->positions[i]);
    }
    for (size_t i = 0; i < arrays->triangle_count; i++) {
        const uint32_t* const indices = &arrays->indices[3 * i];
        tree_triangle triangle = {
            .corners = {welded[indices[0]], welded[indices[1]], welded[indices[2]]}};
        vec3s corners[3];
        tree_triangle_corners(tree, &triangle, corners);
        const vec3s cross = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                            glms_vec3_sub(corners[2], corners[0]));
        const float length = glms_vec3_norm(cross);
        if (length > 1e-14F && isfinite(length)) {
            triangle.normal = glms_vec3_divs(cross, length);
            tree->triangles[tree->triangle_count++] = triangle;
        }
    }
}

// Moves to the front the triangles whose centres lie in the lower half of the centres' bounds.
static uint32_t split(const triangle_tree* tree, tree_triangle* triangles, uint32_t count,
                      bounds centers) {
    const vec3s size = bounds_half_size(centers);
    const int axis = size.x > size.y ? (size.x > size.z ? 0 : 2) : (size.y > size.z ? 1 : 2);
    const float middle = bounds_center(centers).raw[axis];
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tree_triangle triangle = triangles[i];
        if (bounds_center(triangle_bounds(tree, &triangle)).raw[axis] < middle) {
            triangles[i] = triangles[lower];
            triangles[lower++] = triangle;
        }
    }
    return lower > 0 && lower < count ? lower : count / 2;
}

static bool build_nodes(triangle_tree* tree, node_list* nodes, uint32_t first, uint32_t count,
                        uint32_t depth, const gpn_allocator* allocator) {
    tree_triangle* const triangles = tree->triangles + first;
    tree_node node = {.box = bounds_empty(), .first_triangle = first};
    bounds centers = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        const bounds box = triangle_bounds(tree, &triangles[i]);
        node.box = bounds_join(node.box, box);
        centers = bounds_join(centers, (bounds){bounds_center(box), bounds_center(box)});
    }
    const uint32_t index = nodes->count;
    if (!ARRAY_PUSH(allocator, *nodes, node)) {
        return false;
    }
    if (count > LEAF_TRIANGLES) {
        const uint32_t lower =
            depth < MAX_UNEVEN_DEPTH ? split(tree, triangles, count, centers) : count / 2;
        if (!build_nodes(tree, nodes, first, lower, depth + 1, allocator) ||
            !build_nodes(tree, nodes, first + lower, count - lower, depth + 1, allocator)) {
            return false;
        }
    }
    nodes->items[index].after = nodes->count;
    return true;
}

static bool build_tree(triangle_tree* tree, const gpn_allocator* allocator) {
    node_list nodes = {0};
    const bool ok =
        build_nodes(tree, &nodes, 0, tree->triangle_count, 0, allocator) &&
        ARRAY_PUSH(allocator, nodes, (tree_node){.first_triangle = tree->triangle_count});
    tree->nodes = nodes.items;
    tree->node_count = nodes.count - 1;
    return ok;
}

static void build_fans(triangle_tree* tree, uint32_t vertex_count) {
    for (uint32_t i = 0; i < 3 * tree->triangle_count; i++) {
        tree->fan_starts[tree->triangles[i / 3].corners[i % 3]]++;
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        tree->fan_starts[i + 1] += tree->fan_starts[i];
    }
    for (uint32_t i = 0; i < 3 * tree->triangle_count; i++) {
        tree->fans[--tree->fan_starts[tree->triangles[i / 3].corners[i % 3]]] = i / 3;
    }
}

static uint32_t fan_size(const triangle_tree* tree, uint32_t vertex) {
    return tree->fan_starts[vertex + 1] - tree->fan_starts[vertex];
}

// The steepest sine at which another triangle on an edge climbs from it in a direction, or -1.
static float climb_from_edge(const triangle_tree* tree, const tree_triangle* triangle, int edge,
                             vec3s direction) {
    const uint32_t from = triangle->corners[edge];
    const uint32_t to = triangle->corners[(edge + 1) % 3];
    const uint32_t hub = fan_size(tree, from) < fan_size(tree, to) ? from : to;
    const vec3s along = glms_vec3_sub(tree->vertices[to], tree->vertices[from]);
    float steepest = -1.0F;
    for (uint32_t i = tree->fan_starts[hub]; i < tree->fan_starts[hub + 1]; i++) {
        const tree_triangle* const other = &tree->triangles[tree->fans[i]];
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t start = other->corners[corner];
            const uint32_t end = other->corners[(corner + 1) % 3];
            const bool same_way = start == from && end == to;
            const bool shared = same_way || (start == to && end == from);
            // The back of a two-sided sheet repeats the triangle, and is no neighbour.
            if (shared && other->corners[(corner + 2) % 3] != triangle->corners[(edge + 2) % 3]) {
                const vec3s inward = glms_vec3_normalize(glms_vec3_cross(other->normal, along));
                const float climb = glms_vec3_dot(inward, direction);
                steepest = glm_max(steepest, same_way ? climb : -climb);
            }
        }
    }
    return steepest;
}

bool tree_edge_is_ridge(const triangle_tree* tree, const tree_triangle* triangle, int edge,
                        vec3s normal) {
    return climb_from_edge(tree, triangle, edge, normal) < -FLAT_SINE;
}

static void mark_ridges(triangle_tree* tree) {
    for (uint32_t i = 0; i < tree->triangle_count; i++) {
        tree_triangle* const triangle = &tree->triangles[i];
        const vec3s back = glms_vec3_negate(triangle->normal);
        for (int edge = 0; edge < 3; edge++) {
            if (tree_edge_is_ridge(tree, triangle, edge, triangle->normal)) {
                triangle->ridges |= TREE_FRONT_RIDGE;
            }
            if (!tree->solid && tree_edge_is_ridge(tree, triangle, edge, back)) {
                triangle->ridges |= TREE_BACK_RIDGE;
            }
        }
    }
}

triangle_tree* triangle_tree_create(const gpn_mesh* mesh, const gpn_allocator* allocator) {
    const gpn_mesh_info* const info = mesh_info(mesh);
    const size_t vertex_count = info->arrays.vertex_count;
    const size_t triangle_count = info->arrays.triangle_count;
    triangle_tree* const tree = memory_allocate_zeroed(allocator, 1, sizeof *tree);
    if (!tree) {
        return NULL;
    }
    tree->solid = info->closed && info->volume > 1e-12;
    tree->vertices = memory_allocate(allocator, vertex_count, sizeof *tree->vertices);
    tree->triangles = memory_allocate(allocator, triangle_count, sizeof *tree->triangles);
    tree->fan_starts = memory_allocate_zeroed(allocator, vertex_count + 1, sizeof(uint32_t));
    tree->fans = memory_allocate(allocator, 3 * triangle_count, sizeof(uint32_t));
    const bool allocated = tree->vertices && tree->triangles && tree->fan_starts && tree->fans;
    if (allocated) {
        copy_triangles(tree, mesh);
    }
    if (!allocated || !build_tree(tree, allocator)) {
        triangle_tree_destroy(tree, allocator);
        return NULL;
    }
    build_fans(tree, info->arrays.vertex_count);
    mark_ridges(tree);
    return tree;
}

void triangle_tree_destroy(triangle_tree* tree, const gpn_allocator* allocator) {
    if (!tree) {
        return;
    }
    memory_release(allocator, tree->vertices);
    memory_release(allocator, tree->triangles);
    memory_release(allocator, tree->nodes);
    memory_release(allocator, tree->fan_starts);
    memory_release(allocator, tree->fans);
    memory_release(allocator, tree);
}

const tree_triangle* tree_search_next(tree_search* search) {
    const triangle_tree* const tree = search->tree;
    const bounds swept = bounds_swept(search->box, search->travel, 0.0F);
    for (;;) {
        while (search->triangle < search->leaf_end) {
            const tree_triangle* const triangle = &tree->triangles[search->triangle++];
            if (bounds_overlap(swept, triangle_bounds(tree, triangle))) {
                return triangle;
            }
        }
        if (search->node == tree->node_count) {
            return NULL;
        }
        const tree_node* const node = &tree->nodes[search->node];
        if (!bounds_overlap(swept, node->box) ||
            !bounds_in_line(search->box, search->travel, node->box)) {
            search->node = node->after;
        } else if (++search->node == node->after) {
            search->triangle = node->first_triangle;
            search->leaf_end = tree->nodes[node->after].first_triangle;
        }
    }
}

static float climb_between(const triangle_tree* tree, uint32_t from, uint32_t to, vec3s direction) {
    const vec3s along = glms_vec3_sub(tree->vertices[to], tree->vertices[from]);
    return glms_vec3_dot(glms_vec3_normalize(along), direction);
}

static bool corner_exposed(const triangle_tree* tree, uint32_t vertex, vec3s direction) {
    for (uint32_t i = tree->fan_starts[vertex]; i < tree->fan_starts[vertex + 1]; i++) {
        const uint32_t* const corners = tree->triangles[tree->fans[i]].corners;
        for (int corner = 0; corner < 3; corner++) {
            if (climb_between(tree, vertex, corners[corner], direction) > LEVEL_SINE) {
                return false;
            }
        }
    }
    return true;
}

bool tree_triangle_exposed(const triangle_tree* tree, const tree_triangle* triangle,
                           vec3s direction) {
    const uint32_t* const corners = triangle->corners;
    float climbs[3];
    int top = 0;
    for (int i = 0; i < 3; i++) {
        climbs[i] = climb_between(tree, corners[i], corners[(i + 1) % 3], direction);
    }
    for (int i = 0; i < 3; i++) {
        top = climbs[i] <= 0.0F && climbs[(i + 2) % 3] >= 0.0F ? i : top;
    }
    const int before = (top + 2) % 3;
    const int edge = -climbs[top] < climbs[before] ? top : before;
    return fabsf(climbs[edge]) < LEVEL_SINE
               ? climb_from_edge(tree, triangle, edge, direction) <= LEVEL_SINE
               : corner_exposed(tree, corners[top], direction);
}
