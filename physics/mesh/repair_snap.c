#include "mesh/repair.h"

#include <stdlib.h>

// Bounds the work where thousands of points crowd together.
enum { MAX_CANDIDATES = 64 };

typedef struct open_point {
    double along;
    uint32_t id;
} open_point;

static int compare_points(const void* first, const void* second) {
    const open_point* const a = first;
    const open_point* const b = second;
    if (a->along != b->along) {
        return a->along < b->along ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

// Sorted along a slanted line, so that no row of a grid lands in one place.
static uint32_t list_open_points(const mesh_repair* repair, open_point* points) {
    const precise slant = precise_unit((precise){1.0, 0.7548776662, 0.5698402910});
    uint32_t count = 0;
    for (uint32_t id = 0; id < repair->outline.heads.count; id++) {
        if (repair->outline.heads.items[id] != 0) {
            points[count++] =
                (open_point){precise_dot(slant, draft_position(repair->draft, id)), id};
        }
    }
    qsort(points, count, sizeof *points, compare_points);
    return count;
}

// Moves only the vertices that give their ids, and each onto one that has not moved.
static void snap_points(mesh_repair* repair, const open_point* points, uint32_t count) {
    mesh_draft* const draft = repair->draft;
    for (uint32_t i = 1; i < count; i++) {
        const precise position = draft_position(draft, points[i].id);
        for (uint32_t k = i; k > 0 && i - k < MAX_CANDIDATES &&
                             points[i].along - points[k - 1].along <= repair->tolerance;
             k--) {
            const precise other = draft_position(draft, points[k - 1].id);
            if (precise_length(precise_sub(position, other)) <= repair->tolerance) {
                draft->vertices.items[points[i].id].position = precise_round(other);
                break;
            }
        }
    }
}

bool repair_snap(mesh_repair* repair) {
    mesh_draft* const draft = repair->draft;
    if (draft_is_closed(draft)) {
        return true;
    }
    open_point* const points =
        memory_allocate(draft->allocator, draft->vertices.count, sizeof *points);
    const bool traced = points && repair_trace(repair, (index_range){0, draft->triangles.count});
    if (traced) {
        snap_points(repair, points, list_open_points(repair, points));
        for (uint32_t i = 0; i < draft->vertices.count; i++) {
            draft->vertices.items[i].position =
                draft->vertices.items[draft->position_ids.items[i]].position;
        }
    }
    memory_release(draft->allocator, points);
    return traced && draft_weld(draft);
}
