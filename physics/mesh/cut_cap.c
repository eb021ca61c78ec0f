// Triangulates the open edge once, for both pieces.
#include "mesh/cut.h"
#include "mesh/triangulate.h"

static bool project_nodes(mesh_cut* cut) {
    cut->node_points = memory_allocate(cut->allocator, cut->nodes.count, sizeof *cut->node_points);
    const precise right = precise_perpendicular(cut->normal);
    const precise up = precise_cross(cut->normal, right);
    for (uint32_t i = 0; cut->node_points && i < cut->nodes.count; i++) {
        const precise position =
            precise_of(cut->rim.items[cut->nodes.items[i].rim_vertex].vertex.position);
        cut->node_points[i] = (flat_point){precise_dot(position, right), precise_dot(position, up)};
    }
    return cut->node_points != NULL;
}

// Gives the cap a vertex for each node that it uses, and turns its corners into those vertices.
static bool number_vertices(mesh_cut* cut) {
    uint32_t* const numbers =
        memory_allocate_zeroed(cut->allocator, cut->nodes.count, sizeof *numbers);
    const bool done = numbers && ARRAY_RESERVE(cut->allocator, cut->cap_nodes, cut->nodes.count);
    for (uint32_t i = 0; done && i < cut->cap_corners.count; i++) {
        const uint32_t node = cut->cap_corners.items[i];
        if (numbers[node] == 0) {
            cut->cap_nodes.items[cut->cap_nodes.count++] = node;
            numbers[node] = cut->cap_nodes.count;
        }
        cut->cap_corners.items[i] = numbers[node] - 1;
    }
    memory_release(cut->allocator, numbers);
    return done;
}

bool cut_build_cap(mesh_cut* cut) {
    if (!project_nodes(cut) || !outline_chain(&cut->outline, cut->node_points)) {
        return false;
    }
    triangulation cap = {cut->allocator, cut->node_points, .tolerance = cut->tolerance};
    const bool done = triangulate_outline(&cap, &cut->outline);
    cut->cap_corners = cap.corners;
    return done && number_vertices(cut);
}
