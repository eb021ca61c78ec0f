// Ear clipping. A corner is tested again only when a neighbour has gone, and only against the
// dents near it, so the work grows little faster than the loop.
#include "mesh/triangulate.h"

#include <math.h>

enum { BRANCHES = 8, MAX_LEVELS = 12, FORCED_WINDOW = 256 };

typedef struct ear_corner {
    flat_point point;
    uint32_t node;
    uint32_t previous;
    uint32_t next;
    bool dent; // Not clearly convex. If anything reaches into an ear, a dent does.
    bool queued;
    bool postponed; // A neighbour has just gone; waiting a round keeps triangles from fanning.
} ear_corner;

typedef struct ear_clipper {
    triangulation* result;
    ear_corner* corners;
    uint32_t count;
    uint32_t remaining;
    uint32_t survivor; // Any corner that remains.
    uint32_t* queue;   // A ring of `count` places.
    uint32_t queue_start;
    uint32_t queue_length;
    // Boxes around the dents among BRANCHES corners in a row, then around BRANCHES of those boxes.
    flat_box* boxes;
    uint32_t level_starts[MAX_LEVELS + 1];
    uint32_t level_count;
} ear_clipper;

typedef struct ear {
    flat_point a, b, c;
    flat_box box;
    double margin; // The tolerance, as a turn about the side from `c` to `a`.
} ear;

static double span(flat_point a, flat_point b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

static inline ear ear_at(const ear_clipper* clipper, uint32_t index) {
    const ear_corner* const corner = &clipper->corners[index];
    const flat_point a = clipper->corners[corner->previous].point;
    const flat_point c = clipper->corners[corner->next].point;
    return (ear){a, corner->point, c, .margin = clipper->result->tolerance * span(a, c)};
}

static bool is_dent(const ear_clipper* clipper, uint32_t index) {
    const ear shape = ear_at(clipper, index);
    return flat_turn(shape.a, shape.b, shape.c) <= shape.margin;
}

static void build_boxes(ear_clipper* clipper) {
    uint32_t below = clipper->count;
    uint32_t level = 0;
    do {
        const uint32_t width = (below + BRANCHES - 1) / BRANCHES;
        flat_box* const boxes = &clipper->boxes[clipper->level_starts[level]];
        for (uint32_t i = 0; i < width; i++) {
            boxes[i] = flat_box_empty();
        }
        for (uint32_t i = 0; i < below; i++) {
            flat_box* const box = &boxes[i / BRANCHES];
            if (level > 0) {
                *box = flat_box_join(*box, clipper->boxes[clipper->level_starts[level - 1] + i]);
            } else if (clipper->corners[i].dent) {
                *box = flat_box_with(*box, clipper->corners[i].point);
            }
        }
        clipper->level_starts[level + 1] = clipper->level_starts[level] + width;
        below = width;
        level++;
    } while (below > 1);
    clipper->level_count = level;
}

// A point at one of the ear's own corners is the far side of a bridge or a pinch.
static inline bool blocks(const ear* shape, flat_point point) {
    return flat_turn(shape->c, shape->a, point) >= -shape->margin &&
           flat_turn(shape->a, shape->b, point) >= 0.0 &&
           flat_turn(shape->b, shape->c, point) >= 0.0 && span(point, shape->a) > 0.0 &&
           span(point, shape->b) > 0.0 && span(point, shape->c) > 0.0;
}

static bool is_blocked(const ear_clipper* clipper, const ear* shape, uint32_t level, uint32_t box) {
    const uint32_t* const starts = clipper->level_starts;
    const uint32_t below = level > 0 ? starts[level] - starts[level - 1] : clipper->count;
    const uint32_t end = BRANCHES * (box + 1) < below ? BRANCHES * (box + 1) : below;
    for (uint32_t i = BRANCHES * box; i < end; i++) {
        if (level == 0 ? clipper->corners[i].dent && blocks(shape, clipper->corners[i].point)
                       : flat_boxes_overlap(shape->box, clipper->boxes[starts[level - 1] + i]) &&
                             is_blocked(clipper, shape, level - 1, i)) {
            return true;
        }
    }
    return false;
}

static bool is_ear(const ear_clipper* clipper, uint32_t index) {
    if (clipper->corners[index].dent) {
        return false;
    }
    const double reach = clipper->result->tolerance;
    ear shape = ear_at(clipper, index);
    const flat_box box =
        flat_box_with(flat_box_with((flat_box){shape.a, shape.a}, shape.b), shape.c);
    shape.box = (flat_box){{box.low.x - reach, box.low.y - reach},
                           {box.high.x + reach, box.high.y + reach}};
    const uint32_t top = clipper->level_count - 1;
    return !flat_boxes_overlap(shape.box, clipper->boxes[clipper->level_starts[top]]) ||
           !is_blocked(clipper, &shape, top, 0);
}

static void enqueue(ear_clipper* clipper, uint32_t index) {
    ear_corner* const corner = &clipper->corners[index];
    corner->postponed = corner->queued;
    if (!corner->queued) {
        const uint32_t place = clipper->queue_start + clipper->queue_length++;
        clipper->queue[place < clipper->count ? place : place - clipper->count] = index;
        corner->queued = true;
    }
}

static void clip(ear_clipper* clipper, uint32_t index) {
    ear_corner* const corner = &clipper->corners[index];
    ear_corner* const previous = &clipper->corners[corner->previous];
    ear_corner* const next = &clipper->corners[corner->next];
    if (previous->node != corner->node && corner->node != next->node &&
        next->node != previous->node) {
        index_list* const list = &clipper->result->corners;
        list->items[list->count++] = previous->node;
        list->items[list->count++] = corner->node;
        list->items[list->count++] = next->node;
    }
    previous->next = corner->next;
    next->previous = corner->previous;
    previous->dent = is_dent(clipper, corner->previous);
    next->dent = is_dent(clipper, corner->next);
    corner->dent = false;
    clipper->survivor = corner->next;
    clipper->remaining--;
}

static void clip_ears(ear_clipper* clipper) {
    build_boxes(clipper);
    for (uint32_t i = 0, index = clipper->survivor; i < clipper->remaining; i++) {
        enqueue(clipper, index);
        index = clipper->corners[index].next;
    }
    while (clipper->queue_length > 0 && clipper->remaining > 2) {
        const uint32_t index = clipper->queue[clipper->queue_start];
        clipper->queue_start =
            clipper->queue_start + 1 < clipper->count ? clipper->queue_start + 1 : 0;
        clipper->queue_length--;
        ear_corner* const corner = &clipper->corners[index];
        corner->queued = false;
        if (corner->postponed) {
            enqueue(clipper, index);
        } else if (is_ear(clipper, index)) {
            clip(clipper, index);
            enqueue(clipper, corner->previous);
            enqueue(clipper, corner->next);
        }
    }
}

// Points that differ by rounding alone have no meaningful turn between them.
static void clip_repeats(ear_clipper* clipper) {
    for (uint32_t i = 0; i < clipper->count && clipper->remaining > 2; i++) {
        const ear shape = ear_at(clipper, i);
        if (span(shape.b, shape.c) <= 4.0 * clipper->result->tolerance) {
            clip(clipper, i);
        }
    }
}

// Clips every other corner that has no area. Gives whether there was one.
static bool clip_flat_corners(ear_clipper* clipper) {
    const uint32_t before = clipper->remaining;
    uint32_t index = clipper->survivor;
    for (uint32_t i = 0; i < before && clipper->remaining > 2; i++) {
        const ear shape = ear_at(clipper, index);
        const double reach = span(shape.a, shape.b) + span(shape.b, shape.c);
        if (fabs(flat_turn(shape.a, shape.b, shape.c)) <= clipper->result->tolerance * reach) {
            clip(clipper, index);
            index = clipper->survivor;
            i++;
        }
        index = clipper->corners[index].next;
    }
    return clipper->remaining < before;
}

// The loop crosses itself, so some triangle must be wrong: the smallest does the least harm.
static void clip_smallest(ear_clipper* clipper) {
    uint32_t index = clipper->survivor;
    uint32_t best = index;
    double best_area = INFINITY;
    for (uint32_t i = 0; i < clipper->remaining && i < FORCED_WINDOW; i++) {
        const ear shape = ear_at(clipper, index);
        const double area = fabs(flat_turn(shape.a, shape.b, shape.c));
        best = area < best_area ? index : best;
        best_area = area < best_area ? area : best_area;
        index = clipper->corners[index].next;
    }
    clip(clipper, best);
}

static void clip_all(ear_clipper* clipper) {
    clip_repeats(clipper);
    for (uint32_t round = 0; clipper->remaining > 2; round++) {
        clip_ears(clipper);
        const bool eased = clip_flat_corners(clipper);
        // Later rounds force more, which bounds their number for a hopeless tangle.
        const uint32_t forced = !eased + round * clipper->remaining / 256;
        for (uint32_t i = 0; i < forced && clipper->remaining > 2; i++) {
            clip_smallest(clipper);
        }
    }
}

bool triangulate_loop(triangulation* result, const uint32_t* nodes, uint32_t count, bool reversed) {
    const size_t box_count = count / (BRANCHES - 1) + MAX_LEVELS;
    const size_t bytes =
        box_count * sizeof(flat_box) + count * (sizeof(ear_corner) + sizeof(uint32_t));
    if (!ARRAY_RESERVE(result->allocator, result->corners,
                       result->corners.count + 3 * (size_t)count)) {
        return false;
    }
    ear_clipper clipper = {.result = result, .count = count, .remaining = count};
    clipper.boxes = memory_allocate(result->allocator, 1, bytes);
    if (!clipper.boxes) {
        return false;
    }
    clipper.corners = (ear_corner*)(clipper.boxes + box_count);
    clipper.queue = (uint32_t*)(clipper.corners + count);
    for (uint32_t i = 0; i < count; i++) {
        const flat_point point = result->points[nodes[i]];
        clipper.corners[i] = (ear_corner){.point = {point.x, reversed ? -point.y : point.y},
                                          .node = nodes[i],
                                          .previous = i > 0 ? i - 1 : count - 1,
                                          .next = i + 1 < count ? i + 1 : 0};
    }
    for (uint32_t i = 0; i < count; i++) {
        clipper.corners[i].dent = is_dent(&clipper, i);
    }
    clip_all(&clipper);
    memory_release(result->allocator, clipper.boxes);
    return true;
}
