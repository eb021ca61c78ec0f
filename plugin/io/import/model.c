#include "io/import/geometry.h"
#include "io/import/materials.h"

#include <assimp/cimport.h>
#include <grapnel/avatar.h>
#include <grapnel/mesh.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct gpn_model {
    gpn_model_info info;
    material_list materials;
    gpn_clip_info* clips;
    char not_humanoid[256];
};

static gpn_result read_clips(const model_source* source, const struct aiScene* scene,
                             gpn_model* model) {
    model->clips = calloc(scene->mNumAnimations + 1, sizeof *model->clips);
    if (!model->clips) {
        return source_out_of_memory(source);
    }
    model->info.clips = model->clips;
    for (unsigned index = 0; index < scene->mNumAnimations; index++) {
        const struct aiAnimation* clip = scene->mAnimations[index];
        // Where a file gives no rate, Assimp documents 25 ticks a second.
        const double seconds =
            clip->mDuration / (clip->mTicksPerSecond > 0.0 ? clip->mTicksPerSecond : 25.0);
        char* name = strdup(clip->mName.data);
        if (!name) {
            return source_out_of_memory(source);
        }
        model->clips[model->info.clip_count++] =
            (gpn_clip_info){name, isfinite(seconds) ? fmax(seconds, 0.0) : 0.0};
    }
    return GPN_OK;
}

// A prop's mesh is repaired so that it can be cut. An avatar's keeps its openings, and its skin.
static gpn_result create_mesh(const model_source* source, const model_geometry* geometry,
                              bool skinned, const gpn_mesh** mesh) {
    gpn_mesh_def def;
    gpn_mesh_def_init(&def, sizeof def);
    def.repair = !skinned;
    def.arrays = (gpn_mesh_arrays){.vertex_count = geometry->vertex_count,
                                   .triangle_count = geometry->triangle_count,
                                   .positions = geometry->positions,
                                   .normals = geometry->normals,
                                   .uvs = geometry->uvs,
                                   .colors = geometry->colors,
                                   .skin = skinned ? geometry->skin : NULL,
                                   .indices = geometry->indices,
                                   .materials = geometry->materials};
    const gpn_result result = gpn_mesh_create(&def, mesh);
    if (result == GPN_ERROR_MEMORY) {
        return source_out_of_memory(source);
    }
    return result == GPN_OK ? GPN_OK : source_fail(source, "%s", gpn_error_message());
}

// The vertices are already in the rest pose, which is thus the bind pose too. That lets meshes
// that were bound in different spaces share one skeleton.
static gpn_bone bone_from_node(const scene_node* node) {
    mat4s rest = node->world;
    if (!(fabsf(glms_mat4_det(rest)) > 1e-24F)) {
        rest = glms_translate_make(glms_vec3(rest.col[3]));
    }
    const mat4s inverse = glms_mat4_inv(rest);
    gpn_bone bone = {.name = node->node->mName.data, .parent = node->parent};
    memcpy(&bone.rest, &rest, sizeof bone.rest);
    memcpy(&bone.inverse_bind, &inverse, sizeof bone.inverse_bind);
    return bone;
}

static gpn_result create_avatar(const model_source* source, const node_list* nodes,
                                const model_geometry* geometry, const gpn_avatar** avatar) {
    // Without bones, a tree of rigid parts can still be a humanoid.
    if (!geometry->has_bones && nodes->count < GPN_ROLE_COUNT - 1) {
        return gpn_error_set(GPN_ERROR_NOT_HUMANOID, "the model has no skeleton");
    }
    gpn_bone* bones = calloc(nodes->count, sizeof *bones);
    if (!bones) {
        return GPN_ERROR_MEMORY;
    }
    for (uint32_t index = 0; index < nodes->count; index++) {
        bones[index] = bone_from_node(&nodes->items[index]);
    }
    gpn_avatar_def def;
    gpn_avatar_def_init(&def, sizeof def);
    def.bones = bones;
    def.bone_count = nodes->count;
    for (gpn_role role = 0; role < GPN_ROLE_COUNT; role++) {
        struct aiString name;
        if (vrm_node_name(source, role, name.data, sizeof name.data)) {
            def.role_bones[role] = nodes_find(nodes, name.data);
        }
    }
    gpn_result result = create_mesh(source, geometry, true, &def.mesh);
    if (result == GPN_OK) {
        result = gpn_avatar_create(&def, avatar);
        gpn_mesh_release(def.mesh);
    }
    free(bones);
    return result;
}

static gpn_result read_bodies(const model_source* source, const node_list* nodes,
                              const model_geometry* geometry, gpn_model* model) {
    gpn_result result = create_mesh(source, geometry, false, &model->info.mesh);
    if (result != GPN_OK) {
        return result;
    }
    result = create_avatar(source, nodes, geometry, &model->info.avatar);
    if (result == GPN_ERROR_MEMORY) {
        return source_out_of_memory(source);
    }
    if (result != GPN_OK) {
        snprintf(model->not_humanoid, sizeof model->not_humanoid, "%s", gpn_error_message());
        model->info.not_humanoid = model->not_humanoid;
    }
    return GPN_OK;
}

static gpn_result read_scene(const model_source* source, const struct aiScene* scene,
                             gpn_model* model) {
    node_list nodes = {0};
    model_geometry geometry = {0};
    gpn_result result = nodes_flatten(source, scene, &nodes);
    result = result == GPN_OK ? geometry_gather(source, scene, &nodes, &geometry) : result;
    result = result == GPN_OK ? read_bodies(source, &nodes, &geometry, model) : result;
    result = result == GPN_OK ? materials_read(source, scene, &model->materials) : result;
    result = result == GPN_OK ? read_clips(source, scene, model) : result;
    model->info.materials = model->materials.items;
    model->info.material_count = model->materials.count;
    geometry_free(&geometry);
    free(nodes.items);
    return result;
}

static gpn_result read_source(const model_source* source, gpn_model** loaded) {
    const struct aiScene* scene = source_import(source);
    if (!scene) {
        return GPN_ERROR_FILE;
    }
    gpn_model* model = calloc(1, sizeof *model);
    const gpn_result result =
        model ? read_scene(source, scene, model) : source_out_of_memory(source);
    aiReleaseImport(scene);
    if (result != GPN_OK) {
        gpn_model_destroy(model);
        return result;
    }
    *loaded = model;
    return GPN_OK;
}

gpn_result gpn_model_load(const char* path, const gpn_log* log, gpn_model** model) {
    if (!path || !model) {
        return gpn_error_set(GPN_ERROR_ARGUMENT, "%s is null",
                             path ? "the place for the model" : "the model's path");
    }
    model_source source;
    gpn_result result = source_open(&source, path, log);
    if (result == GPN_OK) {
        result = read_source(&source, model);
    }
    source_close(&source);
    return result;
}

void gpn_model_destroy(gpn_model* model) {
    if (!model) {
        return;
    }
    gpn_mesh_release(model->info.mesh);
    gpn_avatar_release(model->info.avatar);
    materials_free(&model->materials);
    for (uint32_t index = 0; index < model->info.clip_count; index++) {
        free((void*)model->clips[index].name);
    }
    free(model->clips);
    free(model);
}

const gpn_model_info* gpn_model_get_info(const gpn_model* model) {
    return model ? &model->info : NULL;
}
