// Chooses the points from which a hull is built.
#ifndef MESH_HULL_POINTS_H
#define MESH_HULL_POINTS_H

#include "mesh/precise.h"

enum { HULL_MAX_PICKED = 256 };

// A box around the points, turned to fit them.
typedef struct hull_box {
    precise center;
    precise axes[3]; // Right-handed.
    double half_sizes[3];
} hull_box;

typedef struct hull_points {
    hull_box box;
    double rounding; // How far storing a point as floats may have moved it.
    uint32_t count;
    precise points[4 * HULL_MAX_PICKED]; // Thickening doubles them, at most twice.
} hull_points;

// Keeps the points that reach furthest in some direction, and thickens a thin set. A needle
// becomes its box.
void hull_points_pick(const gpn_vec3* points, uint32_t count, hull_points* picked);

// Replaces the points with the corners of their box.
void hull_points_use_box(hull_points* picked);

#endif
