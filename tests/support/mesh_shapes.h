// Test shapes as loose triangles, each with three vertices of its own, like an STL file.
#ifndef SUPPORT_MESH_SHAPES_H
#define SUPPORT_MESH_SHAPES_H

#include "base/array.h"
#include "base/pose.h"

// A zeroed one is empty.
typedef struct triangle_soup {
    ARRAY(gpn_vec3) positions;
    ARRAY(uint32_t) indices;
} triangle_soup;

void soup_add_triangle(triangle_soup* soup, vec3s a, vec3s b, vec3s c);
void soup_add_quad(triangle_soup* soup, vec3s a, vec3s b, vec3s c, vec3s d);

// Twelve triangles, two each for -X, +X, -Y, +Y, -Z and +Z.
void soup_add_box(triangle_soup* soup, vec3s low, vec3s high);

// Around the Y axis. Its seams miss each other by rounding.
void soup_add_torus(triangle_soup* soup, float radius, float thickness, uint32_t rings,
                    uint32_t sides);

// A counter-clockwise outline in X and Y, from z = 0 to `depth`, with both ends left open.
void soup_add_wall(triangle_soup* soup, const gpn_vec2* outline, uint32_t count, float depth);

// Both take a range of triangles. Removing one leaves its vertices unused.
void soup_flip(triangle_soup* soup, uint32_t first, uint32_t count);
void soup_remove(triangle_soup* soup, uint32_t first, uint32_t count);

// With repair on. It points into the soup.
gpn_mesh_def soup_def(const triangle_soup* soup);
void soup_free(triangle_soup* soup);

#endif
