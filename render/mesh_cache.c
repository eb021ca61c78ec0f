#include "render/mesh_cache.h"

#include "render/support.h"

#include <grapnel/mesh.h>
#include <string.h>

static void write_vertices(const gpn_mesh_arrays* arrays, gpu_vertex* vertices, gpu_mesh* mesh) {
    for (uint32_t i = 0; i < arrays->vertex_count; i++) {
        gpu_vertex vertex = {.position = arrays->positions[i],
                             .normal = arrays->normals[i],
                             .uv = arrays->uvs ? arrays->uvs[i] : (gpn_vec2){0},
                             .color = arrays->colors ? arrays->colors[i]
                                                     : (gpn_color){255, 255, 255, 255}};
        for (uint32_t slot = 0; arrays->skin && slot < 4; slot++) {
            const gpn_skin_weights* const skin = &arrays->skin[i];
            if (skin->weights[slot] > 0.0F) {
                vertex.bones[slot] = skin->bones[slot];
                vertex.weights[slot] = (uint16_t)lroundf(fminf(skin->weights[slot], 1) * 65535);
                if (skin->bones[slot] >= mesh->bone_count) {
                    mesh->bone_count = skin->bones[slot] + 1U;
                }
            }
        }
        vertices[i] = vertex;
    }
}

// Adds the part if it is new. Runs of one material are the rule, so the search starts at the end.
static gpn_result find_part(gpu_mesh* mesh, uint32_t* capacity, uint32_t material,
                            gpu_mesh_part** part) {
    for (uint32_t i = mesh->part_count; i-- > 0;) {
        if (mesh->parts[i].material == material) {
            *part = &mesh->parts[i];
            return GPN_OK;
        }
    }
    RETURN_ON_FAILURE(
        render_reserve((void*)&mesh->parts, capacity, mesh->part_count + 1, sizeof *mesh->parts));
    *part = &mesh->parts[mesh->part_count++];
    **part = (gpu_mesh_part){.material = material};
    return GPN_OK;
}

// A counting sort, so that each material takes one draw.
static gpn_result write_indices(const gpn_mesh_arrays* arrays, uint32_t* indices, gpu_mesh* mesh) {
    uint32_t capacity = 0;
    gpu_mesh_part* part = NULL;
    for (uint32_t i = 0; i < arrays->triangle_count; i++) {
        RETURN_ON_FAILURE(find_part(mesh, &capacity, arrays->materials[i], &part));
        part->index_count += 3;
    }
    for (uint32_t i = 0, first = 0; i < mesh->part_count; i++) {
        mesh->parts[i].first_index = first;
        first += mesh->parts[i].index_count;
        mesh->parts[i].index_count = 0;
    }
    for (uint32_t i = 0; i < arrays->triangle_count; i++) {
        RETURN_ON_FAILURE(find_part(mesh, &capacity, arrays->materials[i], &part));
        memcpy(&indices[part->first_index + part->index_count], &arrays->indices[3 * i],
               3 * sizeof *indices);
        part->index_count += 3;
    }
    return GPN_OK;
}

static gpn_result upload(gpu_batch* batch, const gpn_mesh_arrays* arrays, gpu_mesh* mesh) {
    mesh->index_offset = sizeof(gpu_vertex) * arrays->vertex_count;
    const VkBufferCopy copy = {.size = mesh->index_offset +
                                       3 * sizeof(uint32_t) * arrays->triangle_count};
    gpu_buffer scratch;
    RETURN_ON_FAILURE(batch_add_scratch(batch, copy.size, &scratch));
    gpu_vertex* const vertices = scratch.mapped;
    write_vertices(arrays, vertices, mesh);
    RETURN_ON_FAILURE(write_indices(arrays, (uint32_t*)(vertices + arrays->vertex_count), mesh));
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                     VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    RETURN_ON_FAILURE(gpu_buffer_create(batch->gpu, copy.size, usage, false, &mesh->buffer));
    batch->gpu->vk.vkCmdCopyBuffer(batch->commands, scratch.buffer, mesh->buffer.buffer, 1, &copy);
    gpu_finish_transfers(batch->gpu, batch->commands, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
                         VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT);
    return GPN_OK;
}

static void free_mesh(const render_gpu* gpu, gpu_mesh* mesh) {
    gpu_buffer_destroy(gpu, &mesh->buffer);
    free(mesh->parts);
}

// Where the id is, or belongs.
static uint32_t find_place(const mesh_cache* cache, uint64_t id) {
    uint32_t low = 0;
    for (uint32_t high = cache->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (cache->meshes[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

gpn_result mesh_cache_get(mesh_cache* cache, gpu_batch* batch, const gpn_mesh* mesh,
                          gpu_mesh* found) {
    const gpn_mesh_info* const info = gpn_mesh_get_info(mesh);
    const uint32_t place = find_place(cache, info->id);
    if (place == cache->count || cache->meshes[place].id != info->id) {
        RETURN_ON_FAILURE(render_reserve((void*)&cache->meshes, &cache->capacity, cache->count + 1,
                                         sizeof *cache->meshes));
        gpu_mesh added = {.id = info->id};
        const gpn_result result = upload(batch, &info->arrays, &added);
        if (result != GPN_OK) {
            free_mesh(batch->gpu, &added);
            return result;
        }
        memmove(&cache->meshes[place + 1], &cache->meshes[place],
                (cache->count++ - place) * sizeof added);
        cache->meshes[place] = added;
    }
    cache->meshes[place].last_used = cache->picture;
    *found = cache->meshes[place];
    return GPN_OK;
}

void mesh_cache_age(mesh_cache* cache, const render_gpu* gpu) {
    cache->picture++;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache->count; i++) {
        if (cache->picture - cache->meshes[i].last_used > MESH_CACHE_PATIENCE) {
            free_mesh(gpu, &cache->meshes[i]);
        } else {
            cache->meshes[kept++] = cache->meshes[i];
        }
    }
    cache->count = kept;
}

void mesh_cache_free(mesh_cache* cache, const render_gpu* gpu) {
    for (uint32_t i = 0; i < cache->count; i++) {
        free_mesh(gpu, &cache->meshes[i]);
    }
    free(cache->meshes);
    *cache = (mesh_cache){0};
}
