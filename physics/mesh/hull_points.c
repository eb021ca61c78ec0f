#include "mesh/hull_points.h"

#include "base/pose.h"

#include <float.h>

static const double MIN_HALF_THICKNESS = 0.0005;

// qhull can loop for ever while it merges the faces of anything more slender.
static const double MAX_SLENDERNESS = 1000.0;

// Each axis picks two points, one at each end.
enum { AXIS_COUNT = HULL_MAX_PICKED / 2, BLOCK_SIZE = 32 };

// The offset from `origin` to the furthest point, leaving out what lies along `ignored`.
static precise furthest_offset(const gpn_vec3* points, uint32_t count, precise origin,
                               precise ignored) {
    precise best = {0};
    double best_square = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        const precise offset = precise_sub(precise_of(points[i]), origin);
        const precise across = precise_along(offset, ignored, -precise_dot(offset, ignored));
        if (precise_dot(across, across) > best_square) {
            best_square = precise_dot(across, across);
            best = across;
        }
    }
    return best;
}

static hull_box fit_box(const gpn_vec3* points, uint32_t count) {
    const precise first = precise_of(points[0]);
    const precise end = precise_add(first, furthest_offset(points, count, first, (precise){0}));
    const precise length = furthest_offset(points, count, end, (precise){0});
    hull_box box = {.center = end};
    box.axes[0] = precise_length(length) > 0.0 ? precise_unit(length) : (precise){1.0, 0.0, 0.0};
    const precise width = furthest_offset(points, count, end, box.axes[0]);
    box.axes[1] = precise_length(width) > 1e-9 * precise_length(length)
                      ? precise_unit(width)
                      : precise_perpendicular(box.axes[0]);
    box.axes[2] = precise_cross(box.axes[0], box.axes[1]);
    for (uint32_t k = 0; k < 3; k++) {
        double low = 0.0;
        double high = 0.0;
        for (uint32_t i = 0; i < count; i++) {
            const double along = precise_dot(precise_sub(precise_of(points[i]), end), box.axes[k]);
            low = along < low ? along : low;
            high = along > high ? along : high;
        }
        box.center = precise_along(box.center, box.axes[k], 0.5 * (low + high));
        box.half_sizes[k] = 0.5 * (high - low);
    }
    return box;
}

// The search runs where the box is a cube, so that a blade's edge gets its share of directions.
typedef struct support_search {
    float x[AXIS_COUNT], y[AXIS_COUNT], z[AXIS_COUNT];
    float reaches[2][AXIS_COUNT]; // Along each axis, and against it.
    uint32_t blocks[2][AXIS_COUNT];
} support_search;

// A golden-angle spiral over half the sphere, which begins with the box's own axes.
static void spread_axes(support_search* search) {
    float cosine = 1.0F;
    float sine = 0.0F;
    for (uint32_t i = 0; i < AXIS_COUNT; i++) {
        const float height = ((float)i - 2.5F) / (float)(AXIS_COUNT - 3);
        const float radius = sqrtf(1.0F - height * height);
        search->x[i] = i < 3 ? (float)(i == 0) : radius * cosine;
        search->y[i] = i < 3 ? (float)(i == 1) : radius * sine;
        search->z[i] = i < 3 ? (float)(i == 2) : height;
        search->reaches[0][i] = search->reaches[1][i] = -FLT_MAX;
        search->blocks[0][i] = search->blocks[1][i] = 0;
        const float turned = -0.73736888F * cosine - 0.67549029F * sine;
        sine = 0.67549029F * cosine - 0.73736888F * sine;
        cosine = turned;
    }
}

// A short last block repeats its last point.
static void load_block(const hull_box* box, const gpn_vec3* points, uint32_t count, uint32_t first,
                       float block[3][BLOCK_SIZE]) {
    for (uint32_t k = 0; k < 3; k++) {
        const precise axis =
            precise_scale(box->axes[k], 1.0 / (box->half_sizes[k] + MIN_HALF_THICKNESS));
        for (uint32_t i = 0; i < BLOCK_SIZE; i++) {
            const gpn_vec3 point = points[first + i < count ? first + i : count - 1];
            block[k][i] = (float)precise_dot(precise_sub(precise_of(point), box->center), axis);
        }
    }
}

// Remembers only the block that holds each winner, which leaves a loop that compilers vectorise.
static void search_block(support_search* search, float block[3][BLOCK_SIZE], uint32_t first) {
    float highs[AXIS_COUNT];
    float lows[AXIS_COUNT];
    for (uint32_t k = 0; k < AXIS_COUNT; k++) {
        highs[k] = -FLT_MAX;
        lows[k] = FLT_MAX;
    }
    for (uint32_t i = 0; i < BLOCK_SIZE; i++) {
        for (uint32_t k = 0; k < AXIS_COUNT; k++) {
            const float along = search->x[k] * block[0][i] + search->y[k] * block[1][i] +
                                search->z[k] * block[2][i];
            highs[k] = highs[k] > along ? highs[k] : along;
            lows[k] = lows[k] < along ? lows[k] : along;
        }
    }
    for (uint32_t k = 0; k < AXIS_COUNT; k++) {
        for (uint32_t end = 0; end < 2; end++) {
            const float reach = end == 0 ? highs[k] : -lows[k];
            if (reach > search->reaches[end][k]) {
                search->reaches[end][k] = reach;
                search->blocks[end][k] = first;
            }
        }
    }
}

static void add_point(hull_points* picked, precise point) {
    for (uint32_t i = 0; i < picked->count; i++) {
        const precise other = picked->points[i];
        if (other.x == point.x && other.y == point.y && other.z == point.z) {
            return;
        }
    }
    picked->points[picked->count++] = point;
}

static void pick_supports(const gpn_vec3* points, uint32_t count, hull_points* picked) {
    support_search search;
    float block[3][BLOCK_SIZE];
    spread_axes(&search);
    for (uint32_t first = 0; first < count; first += BLOCK_SIZE) {
        load_block(&picked->box, points, count, first, block);
        search_block(&search, block, first);
    }
    for (uint32_t pick = 0; pick < HULL_MAX_PICKED; pick++) {
        const uint32_t k = pick / 2;
        const uint32_t first = search.blocks[pick % 2][k];
        load_block(&picked->box, points, count, first, block);
        uint32_t best = 0;
        float best_reach = -FLT_MAX;
        for (uint32_t i = 0; i < BLOCK_SIZE; i++) {
            const float along =
                search.x[k] * block[0][i] + search.y[k] * block[1][i] + search.z[k] * block[2][i];
            const float reach = pick % 2 == 0 ? along : -along;
            best = reach > best_reach ? i : best;
            best_reach = reach > best_reach ? reach : best_reach;
        }
        add_point(picked, precise_of(points[first + best]));
    }
}

// Along each thin axis, every point is replaced by one on each face of the thickened box.
static void thicken(hull_points* picked) {
    hull_box* const box = &picked->box;
    const double least = fmax(MIN_HALF_THICKNESS, 16.0 * picked->rounding);
    uint32_t thin_count = 0;
    for (uint32_t k = 0; k < 3; k++) {
        if (box->half_sizes[k] >= least) {
            continue;
        }
        box->half_sizes[k] = least;
        if (++thin_count == 3) {
            hull_points_use_box(picked);
            return;
        }
        for (uint32_t i = 0; i < picked->count; i++) {
            const precise point = picked->points[i];
            const double along = precise_dot(precise_sub(point, box->center), box->axes[k]);
            picked->points[i] = precise_along(point, box->axes[k], least - along);
            picked->points[picked->count + i] = precise_along(point, box->axes[k], -least - along);
        }
        picked->count *= 2;
    }
}

void hull_points_pick(const gpn_vec3* points, uint32_t count, hull_points* picked) {
    picked->box = fit_box(points, count);
    picked->rounding = FLT_EPSILON * (precise_length(picked->box.center) +
                                      picked->box.half_sizes[0] + MIN_HALF_THICKNESS);
    picked->count = 0;
    if (count > HULL_MAX_PICKED) {
        pick_supports(points, count, picked);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            add_point(picked, precise_of(points[i]));
        }
    }
    thicken(picked);
    const double* const half_sizes = picked->box.half_sizes;
    if (half_sizes[0] > MAX_SLENDERNESS * fmax(half_sizes[1], half_sizes[2])) {
        hull_points_use_box(picked);
    }
}

void hull_points_use_box(hull_points* picked) {
    const hull_box* const box = &picked->box;
    picked->count = 8;
    for (uint32_t i = 0; i < 8; i++) {
        picked->points[i] = box->center;
        for (uint32_t k = 0; k < 3; k++) {
            const double along = i >> k & 1 ? box->half_sizes[k] : -box->half_sizes[k];
            picked->points[i] = precise_along(picked->points[i], box->axes[k], along);
        }
    }
}
