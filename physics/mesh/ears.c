// Ear clipping. A corner is tested again only when a neighbour has gone, and only against the
// dents near it, so the work grows little faster than the loop.
#include "mesh/triangulate.h"

#include <math.h>

enum { BRANCHES = 8, MAX_LEVELS = 12, FORCED_WINDOW = 256 };

// In tolerances: what rounding adds up to in a piece that has been cut many times.
static const double NOISE = 4.0;

typedef struct ear_corner {
    flat_point point;
    uint32_t node;
    uint32_t previous;
    uint32_t next;
    bool dent; // Not clearly convex. If anything reaches into an ear, a dent does.
    bool clipped;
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

// Side 0 and side 1 belong to the loop, and side 2 is the cut that clipping would make.
typedef struct ear {
    flat_point points[3];
    double margins[3]; // The tolerance, as a turn about each side.
    flat_box box;
    uint32_t ends[2]; // The corners at the ends of side 2.
} ear;

// A corner and its neighbours.
typedef struct bend {
    flat_point a, b, c;
} bend;

static double span(flat_point a, flat_point b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

static inline bend bend_at(const ear_clipper* clipper, uint32_t index) {
    const ear_corner* const corner = &clipper->corners[index];
    return (bend){clipper->corners[corner->previous].point, corner->point,
                  clipper->corners[corner->next].point};
}

static inline bool is_dent(const ear_clipper* clipper, uint32_t index) {
    const bend at = bend_at(clipper, index);
    return flat_turn(at.a, at.b, at.c) <= clipper->result->tolerance * span(at.a, at.c);
}

static bool is_flat(const ear_clipper* clipper, bend at) {
    return fabs(flat_turn(at.a, at.b, at.c)) <=
           NOISE * clipper->result->tolerance * (span(at.a, at.b) + span(at.b, at.c));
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

static inline double depth_behind(const ear* shape, uint32_t side, flat_point point) {
    return flat_turn(shape->points[side], shape->points[(side + 1) % 3], point);
}

// Whether a point lies clearly behind each side that has its bit in `sides`.
static bool is_behind(const ear* shape, uint32_t sides, flat_point point) {
    for (uint32_t side = 0; side < 3; side++) {
        if ((sides >> side & 1) && depth_behind(shape, side, point) <= shape->margins[side]) {
            return false;
        }
    }
    return true;
}

// Bridges, pinches and touching holes put dents on an ear's own sides. Such a dent is in the way
// only if one of its edges leads inside.
static inline bool blocks(const ear_clipper* clipper, const ear* shape, uint32_t index) {
    uint32_t touched = 0;
    for (uint32_t side = 3; side-- > 0;) {
        const double depth = depth_behind(shape, side, clipper->corners[index].point);
        if (depth < -shape->margins[side]) {
            return false;
        }
        touched |= (uint32_t)(depth <= shape->margins[side]) << side;
    }
    if (index == shape->ends[0] || index == shape->ends[1]) {
        return false;
    }
    const bend at = bend_at(clipper, index);
    return (touched & 3) == 0 || is_behind(shape, touched, at.a) || is_behind(shape, touched, at.c);
}

static bool is_blocked(const ear_clipper* clipper, const ear* shape, uint32_t level, uint32_t box) {
    const uint32_t* const starts = clipper->level_starts;
    const uint32_t below = level > 0 ? starts[level] - starts[level - 1] : clipper->count;
    const uint32_t end = BRANCHES * (box + 1) < below ? BRANCHES * (box + 1) : below;
    for (uint32_t i = BRANCHES * box; i < end; i++) {
        if (level == 0 ? clipper->corners[i].dent && blocks(clipper, shape, i)
                       : flat_boxes_overlap(shape->box, clipper->boxes[starts[level - 1] + i]) &&
                             is_blocked(clipper, shape, level - 1, i)) {
            return true;
        }
    }
    return false;
}

static bool is_ear(const ear_clipper* clipper, uint32_t index) {
    if (clipper->corners[index].dent || clipper->corners[index].clipped) {
        return false;
    }
    const double reach = clipper->result->tolerance;
    const bend at = bend_at(clipper, index);
    const flat_box box = flat_box_with(flat_box_with((flat_box){at.a, at.a}, at.b), at.c);
    const ear shape = {
        {at.a, at.b, at.c},
        {reach * span(at.a, at.b), reach * span(at.b, at.c), reach * span(at.c, at.a)},
        {{box.low.x - reach, box.low.y - reach}, {box.high.x + reach, box.high.y + reach}},
        {clipper->corners[index].previous, clipper->corners[index].next}};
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
    corner->clipped = true;
    clipper->survivor = corner->next;
    clipper->remaining--;
}

// Points that differ by rounding alone, and spikes with no width, have no meaningful turn.
static inline bool is_noise(const ear_clipper* clipper, uint32_t index) {
    const bend at = bend_at(clipper, index);
    const bool turns_back =
        (at.b.x - at.a.x) * (at.c.x - at.b.x) + (at.b.y - at.a.y) * (at.c.y - at.b.y) < 0.0;
    return span(at.b, at.c) <= NOISE * clipper->result->tolerance ||
           (turns_back && is_flat(clipper, at));
}

// Also clips the noise that this uncovers, as where a bridge is all that is left of a hole.
static void clip_cleanly(ear_clipper* clipper, uint32_t index) {
    while (clipper->remaining > 2) {
        clip(clipper, index);
        const ear_corner* const gone = &clipper->corners[index];
        if (is_noise(clipper, gone->previous)) {
            index = gone->previous;
        } else if (is_noise(clipper, gone->next)) {
            index = gone->next;
        } else {
            return;
        }
    }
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
            clip_cleanly(clipper, index);
            enqueue(clipper, clipper->corners[clipper->survivor].previous);
            enqueue(clipper, clipper->survivor);
        }
    }
}

static void clip_noise(ear_clipper* clipper) {
    uint32_t index = clipper->survivor;
    for (uint32_t unseen = clipper->remaining; unseen > 0 && clipper->remaining > 2; unseen--) {
        if (is_noise(clipper, index)) {
            clip_cleanly(clipper, index);
            index = clipper->survivor;
        } else {
            index = clipper->corners[index].next;
        }
    }
}

// Clips every other corner that has no area. Gives whether there was one.
static bool clip_flat_corners(ear_clipper* clipper) {
    const uint32_t before = clipper->remaining;
    uint32_t index = clipper->survivor;
    for (uint32_t i = 0; i < before && clipper->remaining > 2; i++) {
        if (is_flat(clipper, bend_at(clipper, index))) {
            clip_cleanly(clipper, index);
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
        const bend at = bend_at(clipper, index);
        const double area = fabs(flat_turn(at.a, at.b, at.c));
        best = area < best_area ? index : best;
        best_area = area < best_area ? area : best_area;
        index = clipper->corners[index].next;
    }
    clip_cleanly(clipper, best);
}

static void clip_all(ear_clipper* clipper) {
    clip_noise(clipper);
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
