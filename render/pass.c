#include "render/pass.h"

#include "render/pipeline.h"
#include "render/support.h"

enum {
    DEPTH_STAGES =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    DRAWING_STAGES = DEPTH_STAGES | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                     VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
    ATTACHMENT_WRITES =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
};

static uint32_t attachment_count(const render_pass_def* def) {
    return pass_casts_shadows(def) ? 1 : def->fine ? 3 : 2;
}

static void describe_attachments(const render_gpu* gpu, const render_pass_def* def,
                                 VkAttachmentDescription attachments[3]) {
    const bool shadows = pass_casts_shadows(def);
    for (uint32_t i = 0; i < 3; i++) {
        const bool result = i + 1 == attachment_count(def);
        attachments[i] = (VkAttachmentDescription){
            .format = def->format,
            .samples = result ? VK_SAMPLE_COUNT_1_BIT : pass_samples(def),
            .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE, // The sky covers what nothing else does.
            .storeOp = result ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .finalLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    }
    attachments[0].format = shadows ? VK_FORMAT_D16_UNORM : gpu->depth_format;
    attachments[0].loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    attachments[0].finalLayout = shadows ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
                                         : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
}

static gpn_result create_handle(const render_gpu* gpu, render_pass* pass) {
    const render_pass_def* const def = &pass->def;
    VkAttachmentDescription attachments[3];
    describe_attachments(gpu, def, attachments);
    const VkAttachmentReference references[3] = {
        {0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
        {1, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
        {2, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
    const VkSubpassDescription subpass = {.pDepthStencilAttachment = &references[0],
                                          .colorAttachmentCount = pass_casts_shadows(def) ? 0 : 1,
                                          .pColorAttachments = &references[1],
                                          .pResolveAttachments = def->fine ? &references[2] : NULL};
    // Pictures in flight share the depth and the shadow map, so each follows the last one's use.
    const VkSubpassDependency dependencies[2] = {
        {VK_SUBPASS_EXTERNAL, 0, DRAWING_STAGES, DRAWING_STAGES, ATTACHMENT_WRITES,
         ATTACHMENT_WRITES | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT, 0},
        {0, VK_SUBPASS_EXTERNAL, DRAWING_STAGES, DRAWING_STAGES, ATTACHMENT_WRITES,
         VK_ACCESS_SHADER_READ_BIT, 0}};
    const uint32_t view_mask = (1U << def->view_count) - 1;
    const VkRenderPassMultiviewCreateInfo multiview = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
        .subpassCount = 1,
        .pViewMasks = &view_mask,
        .correlationMaskCount = 1,
        .pCorrelationMasks = &view_mask};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .pNext = def->view_count > 1 ? &multiview : NULL,
                                         .attachmentCount = attachment_count(def),
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = LENGTH_OF(dependencies),
                                         .pDependencies = dependencies};
    return render_check(gpu->vk.vkCreateRenderPass(gpu->device, &info, NULL, &pass->handle),
                        "make a render pass");
}

uint32_t pass_reduce_variant(const render_pass_def* def, uint32_t variant) {
    if (variant & VARIANT_CUTOUT) {
        variant |= VARIANT_TEXTURED;
    } else if (pass_casts_shadows(def)) {
        variant &= ~(uint32_t)VARIANT_TEXTURED;
    }
    return pass_casts_shadows(def) ? variant | VARIANT_DOUBLE_SIDED : variant;
}

gpn_result pass_create(const render_gpu* gpu, const render_bindings* bindings, render_pass_def def,
                       render_pass* pass) {
    *pass = (render_pass){.def = def};
    RETURN_ON_FAILURE(create_handle(gpu, pass));
    for (uint32_t i = 0; i < PIPELINE_COUNT; i++) {
        if (i < VARIANT_COUNT ? pass_reduce_variant(&def, i) == i : !pass_casts_shadows(&def)) {
            RETURN_ON_FAILURE(pipeline_create(gpu, bindings, pass, i, &pass->pipelines[i]));
        }
    }
    return GPN_OK;
}

void pass_destroy(const render_gpu* gpu, render_pass* pass) {
    for (uint32_t i = 0; i < PIPELINE_COUNT; i++) {
        gpu->vk.vkDestroyPipeline(gpu->device, pass->pipelines[i], NULL);
    }
    gpu->vk.vkDestroyRenderPass(gpu->device, pass->handle, NULL);
    *pass = (render_pass){0};
}

gpn_result pass_create_framebuffer(const render_gpu* gpu, const render_pass* pass,
                                   const VkImageView* attachments, VkExtent2D extent,
                                   VkFramebuffer* framebuffer) {
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = pass->handle,
                                          .attachmentCount = attachment_count(&pass->def),
                                          .pAttachments = attachments,
                                          .width = extent.width,
                                          .height = extent.height,
                                          .layers = 1};
    return render_check(gpu->vk.vkCreateFramebuffer(gpu->device, &info, NULL, framebuffer),
                        "make a framebuffer");
}

void pass_begin(const render_gpu* gpu, VkCommandBuffer commands, const render_pass* pass,
                VkFramebuffer framebuffer, VkExtent2D extent) {
    // An eye's depth runs backwards, from 1 at the near plane to 0 at infinity.
    const VkClearValue farthest = {.depthStencil.depth = pass_casts_shadows(&pass->def) ? 1 : 0};
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = pass->handle,
                                        .framebuffer = framebuffer,
                                        .renderArea.extent = extent,
                                        .clearValueCount = 1,
                                        .pClearValues = &farthest};
    const VkViewport viewport = {0, 0, (float)extent.width, (float)extent.height, 0, 1};
    gpu->vk.vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    gpu->vk.vkCmdSetViewport(commands, 0, 1, &viewport);
    gpu->vk.vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}
