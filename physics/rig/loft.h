// Builds smooth, closed, skinned shells from cross-sections along an axis.
#ifndef RIG_LOFT_H
#define RIG_LOFT_H

#include "base/array.h"
#include "rig/vectors.h"

typedef struct loft_section {
    float along;
    float half_width;
    float half_depth;
    float forward; // Of its centre, from the axis.
} loft_section;

// Passes the skin from one bone to the next over a stretch of the axis.
typedef struct loft_blend {
    float from;
    float to;
    uint16_t bone;
} loft_blend;

typedef struct loft {
    pose frame;                   // X is the axis, Y the width and Z the front.
    const loft_section* sections; // The first and last are points.
    uint32_t section_count;
    uint32_t sides;
    uint32_t steps;   // Rings from one section to the next, on a spline.
    float squareness; // 0 for ellipses; 1 for rectangles.
    gpn_color color;
    uint16_t bone;
    loft_blend blends[2]; // In order along the axis. Unused ones are zero.
} loft;

// A zeroed one with an allocator is empty. Once memory has run out, it takes no more shells.
typedef struct loft_mesh {
    const gpn_allocator* allocator;
    ARRAY(gpn_vec3) positions;
    ARRAY(gpn_vec3) normals;
    ARRAY(gpn_color) colors;
    ARRAY(gpn_skin_weights) skin;
    ARRAY(uint32_t) indices;
    bool out_of_memory;
} loft_mesh;

void loft_add(loft_mesh* mesh, const loft* shell);

// `radii` are along the axis, the width and the depth. Ignores the shell's sections and steps.
void loft_add_ellipsoid(loft_mesh* mesh, loft shell, vec3s radii);

// Frees the arrays, whether or not it succeeds.
gpn_result loft_finish(loft_mesh* mesh, const gpn_mesh** result);

#endif
