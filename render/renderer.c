#include "render/projection.h"
#include "render/state.h"
#include "render/support.h"

static gpn_result create_shadow_map(renderer* self) {
    const gpu_image_def def = {.format = VK_FORMAT_D16_UNORM,
                               .width = SHADOW_MAP_SIZE,
                               .height = SHADOW_MAP_SIZE,
                               .layers = 1,
                               .levels = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_SAMPLED_BIT};
    const render_pass_def pass = {.format = VK_FORMAT_UNDEFINED, .view_count = 1};
    RETURN_ON_FAILURE(gpu_image_create(self->gpu, &def, &self->shadow_map));
    RETURN_ON_FAILURE(pass_create(self->gpu, &self->bindings, pass, &self->shadow_pass));
    return pass_create_framebuffer(self->gpu, &self->shadow_pass, &self->shadow_map.view,
                                   (VkExtent2D){def.width, def.height}, &self->shadow_framebuffer);
}

static gpn_result create_slot(const renderer* self, picture_slot* slot) {
    const render_gpu* const gpu = self->gpu;
    RETURN_ON_FAILURE(batch_create(gpu, &slot->batch));
    RETURN_ON_FAILURE(gpu_buffer_create(gpu, sizeof(picture_uniforms),
                                        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, true, &slot->uniforms));
    RETURN_ON_FAILURE(binding_set_create(gpu, &self->bindings, SET_PICTURE, self->shadow_map.view,
                                         &slot->binding));
    binding_set_use_buffer(gpu, &slot->binding, BINDING_UNIFORMS, slot->uniforms.buffer);
    return GPN_OK;
}

static gpn_result build(renderer* self) {
    RETURN_ON_FAILURE(bindings_create(self->gpu, &self->bindings));
    RETURN_ON_FAILURE(create_shadow_map(self));
    for (uint32_t i = 0; i < PICTURES_IN_FLIGHT; i++) {
        RETURN_ON_FAILURE(create_slot(self, &self->slots[i]));
    }
    return GPN_OK;
}

gpn_result renderer_create(const render_gpu* gpu, renderer** result) {
    *result = calloc(1, sizeof **result);
    if (!*result) {
        return render_out_of_memory();
    }
    (*result)->gpu = gpu;
    const gpn_result outcome = build(*result);
    if (outcome != GPN_OK) {
        renderer_destroy(*result);
        *result = NULL;
    }
    return outcome;
}

void renderer_destroy(renderer* self) {
    if (!self) {
        return;
    }
    const render_gpu* const gpu = self->gpu;
    for (uint32_t i = 0; i < PICTURES_IN_FLIGHT; i++) {
        picture_slot* const slot = &self->slots[i];
        batch_destroy(&slot->batch);
        binding_set_destroy(gpu, &slot->binding);
        gpu_buffer_destroy(gpu, &slot->uniforms);
        gpu_buffer_destroy(gpu, &slot->bones);
    }
    mesh_cache_free(&self->meshes, gpu);
    texture_cache_free(&self->textures, gpu);
    for (uint32_t i = 0; i < self->color_pass_count; i++) {
        pass_destroy(gpu, &self->color_passes[i]);
    }
    gpu->vk.vkDestroyFramebuffer(gpu->device, self->shadow_framebuffer, NULL);
    pass_destroy(gpu, &self->shadow_pass);
    gpu_image_destroy(gpu, &self->shadow_map);
    bindings_destroy(gpu, &self->bindings);
    free(self->calls);
    free(self);
}
