// Spans holes with triangles between the vertices already around them.
#include "mesh/repair.h"
#include "mesh/triangulate.h"

// The search for the least area takes time with the cube of this.
enum { MAX_SEARCHED = 96 };

// The corners whose edges surround a hole, in the order in which its fills pass them.
typedef struct hole {
    mesh_repair* repair;
    const uint32_t* corners;
    uint32_t count;
} hole;

// The best way to span the part of a hole between two corners.
typedef struct span {
    double cost;
    uint32_t apex;
} span;

static precise hole_position(const hole* gap, uint32_t index) {
    return draft_corner_position(gap->repair->draft, gap->corners[index]);
}

static bool add_fill(const hole* gap, uint32_t a, uint32_t b, uint32_t c) {
    const mesh_draft* const draft = gap->repair->draft;
    const mesh_triangle fill = {{*draft_corner(draft, gap->corners[a]),
                                 *draft_corner(draft, gap->corners[b]),
                                 *draft_corner(draft, gap->corners[c])},
                                draft->triangles.items[gap->corners[b] / 3].material};
    return ARRAY_PUSH(draft->allocator, gap->repair->fills, fill);
}

static bool add_span(const hole* gap, const span* spans, uint32_t first, uint32_t last) {
    if (last - first < 2) {
        return true;
    }
    const uint32_t apex = spans[first * gap->count + last].apex;
    return add_fill(gap, first, apex, last) && add_span(gap, spans, first, apex) &&
           add_span(gap, spans, apex, last);
}

// Like a soap film, it follows a crack or a bent rim. Where areas tie, short edges win.
static bool fill_least_area(const hole* gap) {
    const gpn_allocator* const allocator = gap->repair->draft->allocator;
    const uint32_t count = gap->count;
    span* const spans = memory_allocate_zeroed(allocator, count * count, sizeof *spans);
    if (!spans) {
        return false;
    }
    precise positions[MAX_SEARCHED];
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = hole_position(gap, i);
    }
    for (uint32_t width = 2; width < count; width++) {
        for (uint32_t first = 0, last = width; last < count; first++, last++) {
            span best = {INFINITY, first + 1};
            for (uint32_t apex = first + 1; apex < last; apex++) {
                const double cost = spans[first * count + apex].cost +
                                    spans[apex * count + last].cost +
                                    precise_length(precise_normal(positions[first], positions[apex],
                                                                  positions[last]));
                best = cost < best.cost ? (span){cost, apex} : best;
            }
            best.cost += gap->repair->tolerance *
                         precise_length(precise_sub(positions[last], positions[first]));
            spans[first * count + last] = best;
        }
    }
    const bool done = add_span(gap, spans, 0, count - 1);
    memory_release(allocator, spans);
    return done;
}

// Triangulates the hole as it looks from where it seems largest.
static bool fill_projected(const hole* gap) {
    const gpn_allocator* const allocator = gap->repair->draft->allocator;
    flat_point* const points =
        memory_allocate(allocator, gap->count, sizeof *points + sizeof(uint32_t));
    if (!points) {
        return false;
    }
    uint32_t* const nodes = (uint32_t*)(points + gap->count);
    precise normal = {0};
    for (uint32_t i = 2; i < gap->count; i++) {
        normal =
            precise_add(normal, precise_normal(hole_position(gap, 0), hole_position(gap, i - 1),
                                               hole_position(gap, i)));
    }
    const precise right = precise_perpendicular(precise_unit(normal));
    const precise up = precise_cross(precise_unit(normal), right);
    for (uint32_t i = 0; i < gap->count; i++) {
        const precise position = hole_position(gap, i);
        points[i] = (flat_point){precise_dot(position, right), precise_dot(position, up)};
        nodes[i] = i;
    }
    triangulation flat = {allocator, points, .tolerance = gap->repair->tolerance};
    bool done = triangulate_loop(&flat, nodes, gap->count, false);
    for (uint32_t i = 0; done && i < flat.corners.count; i += 3) {
        const uint32_t* const corners = &flat.corners.items[i];
        done = add_fill(gap, corners[0], corners[1], corners[2]);
    }
    ARRAY_FREE(allocator, flat.corners);
    memory_release(allocator, points);
    return done;
}

bool repair_plan_fills(mesh_repair* repair, mesh_shell* shell) {
    const mesh_outline* const outline = &repair->outline;
    if (!repair_trace(repair, shell->members) || !outline_chain(&repair->outline, NULL)) {
        return false;
    }
    const uint32_t total = outline->loop_edges.count;
    uint32_t* const corners = memory_allocate(repair->draft->allocator, total, sizeof *corners);
    bool done = corners != NULL;
    shell->hole_count = outline->loop_ends.count;
    shell->fills.first = repair->fills.count;
    for (uint32_t i = 0, first = 0; done && i < shell->hole_count; i++) {
        const uint32_t end = outline->loop_ends.items[i];
        const hole gap = {repair, corners, end - first};
        for (uint32_t k = 0; k < gap.count; k++) {
            corners[k] = outline->edges.items[outline->loop_edges.items[end - 1 - k]].label;
        }
        done = gap.count <= MAX_SEARCHED ? fill_least_area(&gap) : fill_projected(&gap);
        first = end;
    }
    shell->fills.end = repair->fills.count;
    memory_release(repair->draft->allocator, corners);
    return done;
}
