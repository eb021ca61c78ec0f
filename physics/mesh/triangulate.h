// Triangles for flat regions. Whatever the geometry, their boundary is exactly the one given: a
// loop that crosses itself gets some triangles that face backwards, and never a gap.
#ifndef MESH_TRIANGULATE_H
#define MESH_TRIANGULATE_H

#include "mesh/outline.h"

typedef struct triangulation {
    const gpn_allocator* allocator;
    const flat_point* points; // For each node.
    double tolerance;         // Distances below this are rounding.
    index_list corners;       // The result, three nodes for each triangle. The caller frees it.
} triangulation;

// Both append triangles, and give false when memory runs out.

// One loop of nodes. It may touch itself, and runs clockwise if `reversed`.
bool triangulate_loop(triangulation* result, const uint32_t* nodes, uint32_t count, bool reversed);

// Chained loops: counter-clockwise around regions, which may overlap, and clockwise around holes.
bool triangulate_outline(triangulation* result, const mesh_outline* outline);

typedef struct flat_box {
    flat_point low, high;
} flat_box;

static inline flat_box flat_box_empty(void) {
    return (flat_box){{1e300, 1e300}, {-1e300, -1e300}};
}

static inline flat_box flat_box_join(flat_box a, flat_box b) {
    return (flat_box){
        {a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y},
        {a.high.x > b.high.x ? a.high.x : b.high.x, a.high.y > b.high.y ? a.high.y : b.high.y}};
}

static inline flat_box flat_box_with(flat_box box, flat_point point) {
    return flat_box_join(box, (flat_box){point, point});
}

static inline bool flat_boxes_overlap(flat_box a, flat_box b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

#endif
