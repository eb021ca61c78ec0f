// The insides of the renderer and its canvases, for this folder alone.
#ifndef RENDER_STATE_H
#define RENDER_STATE_H

#include "render/mesh_cache.h"
#include "render/pass.h"
#include "render/renderer.h"
#include "render/texture_cache.h"

enum {
    PICTURES_IN_FLIGHT = 2,
    MAX_COLOR_PASSES = RENDER_FORMAT_COUNT * RENDER_MAX_VIEWS * 2,
};

// What one picture keeps busy until the GPU has drawn it.
typedef struct picture_slot {
    gpu_batch batch;
    gpu_buffer uniforms;
    gpu_buffer bones;
    binding_set binding;
} picture_slot;

// One material of one item.
typedef struct draw_call {
    draw_constants constants;
    VkBuffer buffer;
    VkDeviceSize index_offset;
    gpu_mesh_part part;
    VkDescriptorSet texture;
    uint32_t variant;
    bool visible; // Otherwise it only casts a shadow.
} draw_call;

struct renderer {
    const render_gpu* gpu;
    render_bindings bindings;
    mesh_cache meshes;
    texture_cache textures;
    picture_slot slots[PICTURES_IN_FLIGHT];
    uint32_t next_slot;

    render_pass shadow_pass;
    gpu_image shadow_map;
    VkFramebuffer shadow_framebuffer;
    render_pass color_passes[MAX_COLOR_PASSES];
    uint32_t color_pass_count;

    draw_call* calls;
    uint32_t call_count;
    uint32_t call_capacity;
};

typedef struct canvas_target {
    VkImageView view;
    VkFramebuffer framebuffer;
} canvas_target;

struct render_canvas {
    renderer* owner;
    render_canvas_def def;
    const render_pass* pass;
    gpu_image depth;
    gpu_image multisampled;
    gpu_image own;
    VkImage* images;
    canvas_target* targets; // For each image, one for each run of the pass.
    uint32_t runs;
};

#endif
