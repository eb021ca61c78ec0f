#ifndef MESH_JOIN_H
#define MESH_JOIN_H

#include "base/pose.h"

enum { KEEP_MATERIALS = -1 };

typedef struct placed_mesh {
    const gpn_mesh* mesh;
    pose pose;
    int32_t material; // For all its triangles, or KEEP_MATERIALS.
} placed_mesh;

// One mesh that holds one or more others as separate shells, without their skin weights. Where
// shells overlap, the volume counts twice.
gpn_result mesh_create_joined(const placed_mesh* parts, uint32_t count,
                              const gpn_allocator* allocator, const gpn_mesh** mesh);

#endif
