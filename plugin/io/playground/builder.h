// Puts a mesh together from turned shapes and boxes.
#ifndef IO_PLAYGROUND_BUILDER_H
#define IO_PLAYGROUND_BUILDER_H

#include "io/scene/scene.h"

typedef struct builder_corner {
    vec3s position;
    vec3s normal;
    gpn_vec2 uv;
    uint16_t material;
} builder_corner;

// A zeroed one is empty.
typedef struct builder {
    builder_corner* corners; // Three for each triangle.
    uint32_t count;
    uint32_t capacity;
    bool failed; // Memory ran out.
} builder;

typedef struct lathe_point {
    float radius;
    float height;
    uint16_t material; // Of the band from here to the next point.
} lathe_point;

// An outline turned about Y. It runs upward, and begins and ends on the axis.
typedef struct lathe {
    const lathe_point* points;
    uint32_t point_count;
    uint32_t sides;
    bool faceted;
} lathe;

// U runs around the axis, and V from the top down. `placement` may not mirror.
void builder_add_lathe(builder* parts, lathe shape, mat4s placement);

// Each face shows the whole image.
void builder_add_box(builder* parts, vec3s center, vec3s size);

// Makes a mesh that the scene owns, and empties the builder.
gpn_result builder_finish(builder* parts, gpn_scene* scene, const gpn_mesh** mesh);

#endif
