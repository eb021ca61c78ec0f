#include "mesh/repair.h"

bool repair_trace(mesh_repair* repair, index_range members) {
    const mesh_draft* const draft = repair->draft;
    outline_clear(&repair->outline);
    for (uint32_t i = 3 * members.first; i < 3 * members.end; i++) {
        const uint32_t corner = 3 * repair->members[i / 3] + i % 3;
        if (!outline_add(&repair->outline, draft_corner_id(draft, corner),
                         draft_corner_id(draft, corner_next(corner)), corner)) {
            return false;
        }
    }
    return true;
}

static mesh_triangle reversed(mesh_triangle triangle) {
    const uint32_t* const vertices = triangle.vertices;
    return (mesh_triangle){{vertices[0], vertices[2], vertices[1]}, triangle.material};
}

// Points a corner at a copy of its vertex, with the normal multiplied by -1 or 0.
static bool scale_normal(mesh_draft* draft, uint32_t* vertex, double scale) {
    const precise normal = precise_of(draft->vertices.items[*vertex].normal);
    return draft_copy_vertex(draft, *vertex,
                             precise_round(precise_along((precise){0}, normal, scale)), vertex);
}

// Files often have the right normals on a triangle that runs the wrong way, so only those that
// face backwards afterwards are turned.
bool repair_flip(mesh_repair* repair, uint32_t triangle) {
    mesh_draft* const draft = repair->draft;
    draft->triangles.items[triangle] = reversed(draft->triangles.items[triangle]);
    repair->flipped[triangle] = !repair->flipped[triangle];
    const precise facing = draft_face_normal(draft, triangle);
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t* const vertex = draft_corner(draft, 3 * triangle + k);
        if (precise_dot(facing, precise_of(draft->vertices.items[*vertex].normal)) < 0.0 &&
            !scale_normal(draft, vertex, -1.0)) {
            return false;
        }
    }
    return true;
}

static bool add_triangle(mesh_draft* draft, mesh_triangle triangle, double normal_scale) {
    for (uint32_t k = 0; k < 3; k++) {
        if (!scale_normal(draft, &triangle.vertices[k], normal_scale)) {
            return false;
        }
    }
    return ARRAY_PUSH(draft->allocator, draft->triangles, triangle);
}

static bool close_shell(mesh_repair* repair, const mesh_shell* shell) {
    mesh_draft* const draft = repair->draft;
    bool done = true;
    for (uint32_t i = shell->members.first; done && i < shell->members.end; i++) {
        if (shell->is_sheet) {
            done = add_triangle(draft, reversed(draft->triangles.items[repair->members[i]]), -1.0);
        } else if (shell->inverted) {
            done = repair_flip(repair, repair->members[i]);
        }
    }
    for (uint32_t i = shell->fills.first; done && !shell->is_sheet && i < shell->fills.end; i++) {
        const mesh_triangle fill = repair->fills.items[i];
        done = add_triangle(draft, shell->inverted ? reversed(fill) : fill, 0.0);
    }
    return done;
}

static double find_tolerance(const mesh_draft* draft) {
    vec3s low = glms_vec3_broadcast(FLT_MAX);
    vec3s high = glms_vec3_broadcast(-FLT_MAX);
    for (uint32_t corner = 0; corner < 3 * draft->triangles.count; corner++) {
        const vec3s position =
            vec3_from_public(draft->vertices.items[*draft_corner(draft, corner)].position);
        low = glms_vec3_minv(low, position);
        high = glms_vec3_maxv(high, position);
    }
    return FLT_EPSILON * (4.0 * glms_vec3_distance(low, high) + glms_vec3_norm(low));
}

static bool run_steps(mesh_repair* repair, repair_report* report) {
    const uint32_t original_count = repair->draft->triangles.count;
    if (!repair_snap(repair)) {
        return false;
    }
    report->welded_vertices = draft_count_welded(repair->draft);
    if (!repair_find_shells(repair)) {
        return false;
    }
    for (uint32_t i = 0; i < repair->shells.count; i++) {
        if (!repair_plan_fills(repair, &repair->shells.items[i])) {
            return false;
        }
    }
    repair_judge_shells(repair);
    for (uint32_t i = 0; i < repair->shells.count; i++) {
        if (!close_shell(repair, &repair->shells.items[i])) {
            return false;
        }
        report->filled_holes += repair->shells.items[i].hole_count;
    }
    for (uint32_t i = 0; i < original_count; i++) {
        report->flipped_triangles += repair->flipped[i];
    }
    report->added_triangles = repair->draft->triangles.count - original_count;
    return true;
}

bool draft_repair(mesh_draft* draft, repair_report* report) {
    const gpn_allocator* const allocator = draft->allocator;
    const uint32_t count = draft->triangles.count;
    mesh_repair repair = {.draft = draft,
                          .tolerance = find_tolerance(draft),
                          .flipped =
                              memory_allocate_zeroed(allocator, count, sizeof *repair.flipped),
                          .members = memory_allocate(allocator, count, sizeof *repair.members),
                          .outline = {.allocator = allocator}};
    for (uint32_t i = 0; repair.members && i < count; i++) {
        repair.members[i] = i;
    }
    const bool done = repair.flipped && repair.members && run_steps(&repair, report);
    outline_free(&repair.outline);
    ARRAY_FREE(allocator, repair.fills);
    ARRAY_FREE(allocator, repair.shells);
    memory_release(allocator, repair.members);
    memory_release(allocator, repair.flipped);
    return done;
}
