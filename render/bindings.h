// What the shaders are given. shaders/bindings.glsl declares the same, and must match.
#ifndef RENDER_BINDINGS_H
#define RENDER_BINDINGS_H

#include "render/draw_list.h"
#include "render/gpu.h"

enum { SET_PICTURE, SET_TEXTURE, SET_COUNT };
enum { BINDING_UNIFORMS, BINDING_BONES, BINDING_SHADOW_MAP, BINDING_COUNT };

typedef struct picture_uniforms {
    mat4s world_to_clip[RENDER_MAX_VIEWS];
    mat4s clip_to_ray[RENDER_MAX_VIEWS];
    mat4s world_to_shadow;
    vec4s eyes[RENDER_MAX_VIEWS];
    vec4s sun;           // The direction towards it.
    float shadow_texel;  // As a fraction of the map,
    float shadow_metres; // and in the world.
    float floor;         // 1 if there is one, else 0.
    float unused;
} picture_uniforms;

// The first three rows of a transform.
typedef struct affine_rows {
    float rows[3][4];
} affine_rows;

typedef struct draw_constants {
    affine_rows model;
    float color[4];
    float metallic;
    float roughness;
    float alpha_cutoff;
    float highlight;
    uint32_t first_bone;
    uint32_t first_view; // Set once for each pass.
} draw_constants;

enum { DRAW_CONSTANT_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT };

typedef struct render_bindings {
    VkDescriptorSetLayout set_layouts[SET_COUNT];
    VkPipelineLayout layout;
    VkSampler samplers[SET_COUNT]; // For the shadow map, and for textures.
} render_bindings;

// A descriptor set with a pool of its own, so that there is no limit on their number.
typedef struct binding_set {
    VkDescriptorPool pool;
    VkDescriptorSet set;
} binding_set;

gpn_result bindings_create(const render_gpu* gpu, render_bindings* bindings);
void bindings_destroy(const render_gpu* gpu, render_bindings* bindings);

// `kind` is SET_PICTURE with the shadow map, or SET_TEXTURE with a texture.
gpn_result binding_set_create(const render_gpu* gpu, const render_bindings* bindings, uint32_t kind,
                              VkImageView image, binding_set* set);
void binding_set_destroy(const render_gpu* gpu, binding_set* set);

// For BINDING_UNIFORMS or BINDING_BONES.
void binding_set_use_buffer(const render_gpu* gpu, const binding_set* set, uint32_t binding,
                            VkBuffer buffer);

#endif
