#include "mesh/outline.h"

#include <math.h>

// Bounds the work at a node where thousands of loops meet.
enum { MAX_CHOICES = 32 };

static bool cover_node(mesh_outline* outline, uint32_t node) {
    if (!ARRAY_RESERVE(outline->allocator, outline->heads, (size_t)node + 1)) {
        return false;
    }
    while (outline->heads.count <= node) {
        outline->heads.items[outline->heads.count++] = 0;
    }
    return true;
}

// `link` is the head or sibling that leads to the edge.
static uint32_t take_edge(mesh_outline* outline, uint32_t* link) {
    const uint32_t index = *link - 1;
    outline->edges.items[index].taken = true;
    *link = outline->edges.items[index].sibling;
    return index;
}

bool outline_add(mesh_outline* outline, uint32_t from, uint32_t to, uint32_t label) {
    if (from == to) {
        return true;
    }
    if (!cover_node(outline, from > to ? from : to)) {
        return false;
    }
    for (uint32_t* link = &outline->heads.items[to]; *link != 0;
         link = &outline->edges.items[*link - 1].sibling) {
        if (outline->edges.items[*link - 1].to == from) {
            take_edge(outline, link);
            return true;
        }
    }
    const outline_edge edge = {from, to, label, outline->heads.items[from], false};
    if (!ARRAY_PUSH(outline->allocator, outline->edges, edge)) {
        return false;
    }
    outline->heads.items[from] = outline->edges.count;
    return true;
}

// Grows with the angle of the turn at `b`, from -2 for a full right turn to 2 for a full left one.
static double leftness(flat_point a, flat_point b, flat_point c) {
    const double across = flat_turn(a, b, c);
    const double along = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y);
    const double size = fabs(across) + fabs(along);
    const double amount = size > 0.0 ? 1.0 - along / size : 0.0;
    return across > 0.0 ? amount : -amount;
}

static uint32_t* choose_successor(mesh_outline* outline, const outline_edge* arriving,
                                  const flat_point* points) {
    outline_edge* const edges = outline->edges.items;
    uint32_t* best = &outline->heads.items[arriving->to];
    if (!points || *best == 0) {
        return best;
    }
    const flat_point from = points[arriving->from];
    const flat_point at = points[arriving->to];
    uint32_t* link = &edges[*best - 1].sibling;
    for (uint32_t i = 0; i < MAX_CHOICES && *link != 0; i++, link = &edges[*link - 1].sibling) {
        if (leftness(from, at, points[edges[*link - 1].to]) >
            leftness(from, at, points[edges[*best - 1].to])) {
            best = link;
        }
    }
    return best;
}

static void walk_loop(mesh_outline* outline, uint32_t start, const flat_point* points) {
    for (uint32_t* link = &outline->heads.items[start]; *link != 0;) {
        const uint32_t index = take_edge(outline, link);
        outline->loop_edges.items[outline->loop_edges.count++] = index;
        if (outline->edges.items[index].to == start) {
            break;
        }
        link = choose_successor(outline, &outline->edges.items[index], points);
    }
    outline->loop_ends.items[outline->loop_ends.count++] = outline->loop_edges.count;
}

// Walks the loops again, and splits one off whenever the path comes back to a node on it.
// Every head is 0 by now, and serves to hold a node's depth on the path.
static bool split_loops(mesh_outline* outline) {
    const uint32_t count = outline->loop_edges.count;
    uint32_t* const path = memory_allocate(outline->allocator, count, sizeof *path);
    if (!path) {
        return false;
    }
    uint32_t* const depths = outline->heads.items;
    uint32_t depth = 0;
    uint32_t written = 0;
    outline->loop_ends.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const outline_edge* const edge = &outline->edges.items[outline->loop_edges.items[i]];
        path[depth++] = outline->loop_edges.items[i];
        depths[edge->from] = depth;
        if (depths[edge->to] != 0) {
            const uint32_t first = depths[edge->to] - 1;
            for (uint32_t k = first; k < depth; k++) {
                outline->loop_edges.items[written++] = path[k];
                depths[outline->edges.items[path[k]].from] = 0;
            }
            outline->loop_ends.items[outline->loop_ends.count++] = written;
            depth = first;
        }
    }
    memory_release(outline->allocator, path);
    return true;
}

bool outline_chain(mesh_outline* outline, const flat_point* points) {
    if (!ARRAY_RESERVE(outline->allocator, outline->loop_edges, outline->edges.count) ||
        !ARRAY_RESERVE(outline->allocator, outline->loop_ends, outline->edges.count)) {
        return false;
    }
    // A loop ends where it began, so it had better not begin at a fork.
    for (uint32_t forks_allowed = 0; forks_allowed < 2; forks_allowed++) {
        for (uint32_t i = 0; i < outline->edges.count; i++) {
            const outline_edge* const edge = &outline->edges.items[i];
            while (!edge->taken && (forks_allowed || (outline->heads.items[edge->from] == i + 1 &&
                                                      edge->sibling == 0))) {
                walk_loop(outline, edge->from, points);
            }
        }
    }
    return points || split_loops(outline);
}

void outline_clear(mesh_outline* outline) {
    for (uint32_t i = 0; i < outline->edges.count; i++) {
        outline->heads.items[outline->edges.items[i].from] = 0;
    }
    outline->edges.count = outline->loop_edges.count = outline->loop_ends.count = 0;
}

void outline_free(mesh_outline* outline) {
    ARRAY_FREE(outline->allocator, outline->edges);
    ARRAY_FREE(outline->allocator, outline->heads);
    ARRAY_FREE(outline->allocator, outline->loop_edges);
    ARRAY_FREE(outline->allocator, outline->loop_ends);
}
