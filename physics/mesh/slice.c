// Pieces are closed by construction. Whatever side a triangle is given to, the edges that the front
// piece leaves open are those that the back piece does, and the cap has exactly that boundary.
#include "mesh/slice.h"

#include "base/error.h"
#include "mesh/cut.h"

#include <float.h>

// A little more than rounding can move a vertex, so that a cap lies on its own plane.
static double plane_tolerance(const gpn_mesh_info* info) {
    const vec3s reach = glms_vec3_maxv(glms_vec3_abs(vec3_from_public(info->bounds_min)),
                                       glms_vec3_abs(vec3_from_public(info->bounds_max)));
    return FLT_EPSILON * precise_length(precise_of(vec3_to_public(reach)));
}

// One block holds every list whose size is known from the start. `places` is its address.
static bool allocate_lists(mesh_cut* cut) {
    const size_t vertex_count = cut->source->info.arrays.vertex_count;
    const size_t triangle_count = cut->source->info.arrays.triangle_count;
    const size_t words = 3 * (vertex_count + triangle_count);
    cut->places = memory_allocate(cut->allocator, 1, words * sizeof(uint32_t) + vertex_count);
    if (!cut->places) {
        return false;
    }
    cut->touched = cut->places + 3 * vertex_count;
    for (size_t side = 0; side < 2; side++) {
        cut->pieces[side].kept_vertices = cut->places + (side + 1) * vertex_count;
        cut->pieces[side].kept_triangles = cut->touched + (side + 1) * triangle_count;
    }
    cut->sides = (uint8_t*)(cut->places + words);
    return true;
}

// Both sorts write to every list and advance only one, which leaves no branch to mispredict.
static void sort_vertices(mesh_cut* cut) {
    const mesh_cut fixed = *cut;
    uint32_t front_count = 0;
    uint32_t back_count = 0;
    for (uint32_t i = 0, count = cut->source->info.arrays.vertex_count; i < count; i++) {
        const double height = cut_height(&fixed, i);
        const uint32_t front = height > fixed.tolerance;
        const uint32_t back = height < -fixed.tolerance;
        fixed.sides[i] = (uint8_t)(SIDE_ON - 2 * front - back);
        fixed.places[i] = front ? front_count : back_count;
        fixed.pieces[SIDE_FRONT].kept_vertices[front_count] = i;
        fixed.pieces[SIDE_BACK].kept_vertices[back_count] = i;
        front_count += front;
        back_count += back;
    }
    cut->pieces[SIDE_FRONT].kept_vertex_count = front_count;
    cut->pieces[SIDE_BACK].kept_vertex_count = back_count;
}

static void sort_triangles(mesh_cut* cut) {
    const uint32_t* const indices = cut->source->indices;
    const uint8_t* const sides = cut->sides;
    uint32_t front_count = 0;
    uint32_t back_count = 0;
    for (uint32_t i = 0, count = cut->source->info.arrays.triangle_count; i < count; i++) {
        const uint32_t* const vertices = &indices[3 * (size_t)i];
        const uint32_t a = sides[vertices[0]];
        const uint32_t b = sides[vertices[1]];
        const uint32_t c = sides[vertices[2]];
        cut->pieces[SIDE_FRONT].kept_triangles[front_count] = i;
        cut->pieces[SIDE_BACK].kept_triangles[back_count] = i;
        cut->touched[i - front_count - back_count] = i;
        front_count += (a | b | c) == SIDE_FRONT;
        back_count += a & b & c & SIDE_BACK;
    }
    cut->pieces[SIDE_FRONT].kept_triangle_count = front_count;
    cut->pieces[SIDE_BACK].kept_triangle_count = back_count;
    cut->touched_count = cut->source->info.arrays.triangle_count - front_count - back_count;
}

static bool is_empty(const cut_piece* piece) {
    return piece->kept_vertex_count == 0 ||
           piece->kept_triangle_count + piece->rim_triangles.count == 0;
}

static bool make_pieces(mesh_cut* cut, const gpn_mesh* pieces[2]) {
    if (!allocate_lists(cut)) {
        return false;
    }
    sort_vertices(cut);
    sort_triangles(cut);
    if (!cut_split_triangles(cut)) {
        return false;
    }
    if (is_empty(&cut->pieces[SIDE_FRONT]) || is_empty(&cut->pieces[SIDE_BACK])) {
        mesh_retain(cut->source);
        pieces[is_empty(&cut->pieces[SIDE_FRONT]) ? SIDE_BACK : SIDE_FRONT] = cut->source;
        return true;
    }
    if (!cut_build_cap(cut)) {
        return false;
    }
    pieces[SIDE_FRONT] = cut_assemble_piece(cut, SIDE_FRONT);
    pieces[SIDE_BACK] = cut_assemble_piece(cut, SIDE_BACK);
    return pieces[SIDE_FRONT] && pieces[SIDE_BACK];
}

static void free_cut(mesh_cut* cut) {
    const gpn_allocator* const allocator = cut->allocator;
    for (uint32_t side = 0; side < 2; side++) {
        ARRAY_FREE(allocator, cut->pieces[side].rim);
        ARRAY_FREE(allocator, cut->pieces[side].rim_triangles);
    }
    ARRAY_FREE(allocator, cut->rim);
    ARRAY_FREE(allocator, cut->nodes);
    ARRAY_FREE(allocator, cut->cap_nodes);
    ARRAY_FREE(allocator, cut->cap_corners);
    map_free(allocator, &cut->rim_of_edge);
    map_free(allocator, &cut->node_of_edge);
    outline_free(&cut->outline);
    memory_release(allocator, cut->node_points);
    memory_release(allocator, cut->places);
}

gpn_result mesh_slice(const gpn_mesh* mesh, gpn_plane plane, const gpn_mesh** front,
                      const gpn_mesh** back) {
    if (!mesh->info.closed) {
        return error_set(GPN_ERROR_GEOMETRY,
                         "the mesh is not closed, so it cannot be cut: create it with repair on");
    }
    const double scale = 1.0 / precise_length(precise_of(plane.normal));
    mesh_cut cut = {.source = mesh,
                    .allocator = &mesh->allocator,
                    .normal = precise_scale(precise_of(plane.normal), scale),
                    .distance = plane.distance * scale,
                    .tolerance = plane_tolerance(&mesh->info),
                    .outline = {.allocator = &mesh->allocator}};
    const gpn_mesh* pieces[2] = {NULL, NULL};
    const bool done = make_pieces(&cut, pieces);
    free_cut(&cut);
    if (!done) {
        mesh_release(pieces[SIDE_FRONT]);
        mesh_release(pieces[SIDE_BACK]);
        return error_out_of_memory();
    }
    *front = pieces[SIDE_FRONT];
    *back = pieces[SIDE_BACK];
    return GPN_OK;
}
