// A render pass with all of its pipelines, so that none is made during play.
#ifndef RENDER_PASS_H
#define RENDER_PASS_H

#include "render/bindings.h"

// A mesh's pipeline is the sum of these. shaders/bindings.glsl has the same numbers.
enum {
    VARIANT_SKINNED = 1,
    VARIANT_TEXTURED = 2,
    VARIANT_CUTOUT = 4, // Only with VARIANT_TEXTURED.
    VARIANT_DOUBLE_SIDED = 8,
    VARIANT_COUNT = 16,
};
enum { PIPELINE_FLOOR = VARIANT_COUNT, PIPELINE_SKY, PIPELINE_COUNT };

typedef struct render_pass_def {
    VkFormat format; // Of the colour. The shadow map's pass has VK_FORMAT_UNDEFINED.
    uint32_t view_count;
    bool fine; // Four samples a pixel, and softer shadows.
} render_pass_def;

// Its attachments are the depth, the colour, and with `fine` the image that the colour resolves to.
typedef struct render_pass {
    render_pass_def def;
    VkRenderPass handle;
    VkPipeline pipelines[PIPELINE_COUNT];
} render_pass;

static inline bool pass_casts_shadows(const render_pass_def* def) {
    return def->format == VK_FORMAT_UNDEFINED;
}

// Vulkan promises four samples for colour and depth.
static inline VkSampleCountFlagBits pass_samples(const render_pass_def* def) {
    return def->fine ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
}

// The variant that serves in a pass for another: a shadow needs only the outline.
uint32_t pass_reduce_variant(const render_pass_def* def, uint32_t variant);

// Destroy the pass even after a failure.
gpn_result pass_create(const render_gpu* gpu, const render_bindings* bindings, render_pass_def def,
                       render_pass* pass);
void pass_destroy(const render_gpu* gpu, render_pass* pass);

gpn_result pass_create_framebuffer(const render_gpu* gpu, const render_pass* pass,
                                   const VkImageView* attachments, VkExtent2D extent,
                                   VkFramebuffer* framebuffer);

// Begins the pass, over the whole of the framebuffer.
void pass_begin(const render_gpu* gpu, VkCommandBuffer commands, const render_pass* pass,
                VkFramebuffer framebuffer, VkExtent2D extent);

#endif
