// Convex hulls with few enough corners to collide quickly.
#ifndef MESH_HULL_H
#define MESH_HULL_H

#include "base/pose.h"

enum { HULL_MAX_VERTICES = 64 };

// Triangles that lie in one plane are merged, so a cut's cap is one face.
typedef struct hull_face {
    vec3s normal; // Outward.
    float distance;
    uint16_t first_corner; // Into `corners`; they run counter-clockwise from outside.
    uint16_t corner_count;
} hull_face;

// `faces[0]` passes from `vertices[0]` to `vertices[1]`, and `faces[1]` back.
typedef struct hull_edge {
    uint8_t vertices[2];
    uint8_t faces[2];
} hull_edge;

// A plain value: copy it freely.
typedef struct convex_hull {
    uint32_t vertex_count;
    uint32_t face_count;
    uint32_t edge_count;
    vec3s center; // A point well inside.
    vec3s vertices[HULL_MAX_VERTICES];
    hull_face faces[2 * HULL_MAX_VERTICES];
    hull_edge edges[3 * HULL_MAX_VERTICES];
    uint8_t corners[6 * HULL_MAX_VERTICES];
} convex_hull;

// The hull of the points that matter most. Flat or thin input is thickened to a millimetre.
gpn_result hull_build(const gpn_vec3* points, uint32_t point_count, convex_hull* hull);

#endif
