#include "mesh/draft.h"

#include "base/error.h"

static uint32_t count_welded(const mesh_draft* draft) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->vertices.count; i++) {
        count += draft->position_ids.items[i] != i;
    }
    return count;
}

static gpn_mesh* build(mesh_draft* draft, const gpn_mesh_def* def) {
    if (!draft_load(draft, &def->arrays)) {
        return NULL;
    }
    const uint32_t welded = count_welded(draft);
    if (!draft_complete_normals(draft) || (def->repair && !draft_compact(draft))) {
        return NULL;
    }
    gpn_mesh* const mesh = draft_finish(draft);
    if (mesh) {
        mesh->info.welded_vertices = welded;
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
