// The GPU's copies of meshes, found by the hash of their contents.
#ifndef RENDER_MESH_CACHE_H
#define RENDER_MESH_CACHE_H

#include "render/batch.h"

// A mesh that this many pictures in a row have not used is freed.
enum { MESH_CACHE_PATIENCE = 32 };

typedef struct gpu_vertex {
    gpn_vec3 position;
    gpn_vec3 normal;
    gpn_vec2 uv;
    gpn_color color;
    uint16_t bones[4];
    uint16_t weights[4];
} gpu_vertex;

// The triangles of one material.
typedef struct gpu_mesh_part {
    uint32_t material;
    uint32_t first_index;
    uint32_t index_count;
} gpu_mesh_part;

typedef struct gpu_mesh {
    uint64_t id;
    uint64_t last_used;
    gpu_buffer buffer; // The vertices, then the indices.
    VkDeviceSize index_offset;
    gpu_mesh_part* parts;
    uint32_t part_count;
    uint32_t bone_count; // One more than the highest bone that a vertex follows.
} gpu_mesh;

// A zeroed one is empty.
typedef struct mesh_cache {
    gpu_mesh* meshes; // In the order of their ids.
    uint32_t count;
    uint32_t capacity;
    uint64_t picture;
} mesh_cache;

// Finds a mesh or records its upload. The copy in `found` is good until mesh_cache_age.
gpn_result mesh_cache_get(mesh_cache* cache, gpu_batch* batch, const gpn_mesh* mesh,
                          gpu_mesh* found);

// Call once for each picture.
void mesh_cache_age(mesh_cache* cache, const render_gpu* gpu);

void mesh_cache_free(mesh_cache* cache, const render_gpu* gpu);

#endif
