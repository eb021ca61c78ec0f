#include "base/error.h"
#include "mesh/repair.h"

static gpn_mesh* build(mesh_draft* draft, const gpn_mesh_def* def) {
    if (!draft_load(draft, &def->arrays)) {
        return NULL;
    }
    repair_report report = {.welded_vertices = draft_count_welded(draft)};
    const bool done = def->repair ? draft_repair(draft, &report) && draft_complete_normals(draft) &&
                                        draft_compact(draft)
                                  : draft_complete_normals(draft);
    gpn_mesh* const mesh = done ? draft_finish(draft) : NULL;
    if (mesh) {
        mesh->info.welded_vertices = report.welded_vertices;
        mesh->info.flipped_triangles = report.flipped_triangles;
        mesh->info.filled_holes = report.filled_holes;
        mesh->info.added_triangles = report.added_triangles;
    }
    return mesh;
}

gpn_result mesh_create(const gpn_mesh_def* def, const gpn_mesh** mesh) {
    mesh_draft draft = {.allocator = &def->allocator};
    const gpn_mesh* const built = build(&draft, def);
    draft_free(&draft);
    if (!built) {
        return error_out_of_memory();
    }
    *mesh = built;
    return GPN_OK;
}
