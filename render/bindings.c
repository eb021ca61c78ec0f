#include "render/bindings.h"

#include "render/support.h"

static const char* const action = "set up the shaders' inputs";

static const VkDescriptorPoolSize descriptors[BINDING_COUNT] = {
    [BINDING_UNIFORMS] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
    [BINDING_BONES] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1},
    [BINDING_SHADOW_MAP] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1}};

static gpn_result create_samplers(const render_gpu* gpu, render_bindings* bindings) {
    const VkSamplerCreateInfo infos[SET_COUNT] = {
        [SET_PICTURE] = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                         .magFilter = VK_FILTER_LINEAR,
                         .minFilter = VK_FILTER_LINEAR,
                         .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                         .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                         .compareEnable = VK_TRUE,
                         .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL},
        [SET_TEXTURE] = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                         .magFilter = VK_FILTER_LINEAR,
                         .minFilter = VK_FILTER_LINEAR,
                         .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                         .anisotropyEnable = gpu->features.samplerAnisotropy && !gpu->software,
                         .maxAnisotropy = fminf(8.0F, gpu->properties.limits.maxSamplerAnisotropy),
                         .maxLod = VK_LOD_CLAMP_NONE}};
    for (uint32_t i = 0; i < SET_COUNT; i++) {
        RETURN_ON_FAILURE(render_check(
            gpu->vk.vkCreateSampler(gpu->device, &infos[i], NULL, &bindings->samplers[i]), action));
    }
    return GPN_OK;
}

static gpn_result create_set_layout(const render_gpu* gpu,
                                    const VkDescriptorSetLayoutBinding* entries, uint32_t count,
                                    VkDescriptorSetLayout* layout) {
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = entries};
    return render_check(gpu->vk.vkCreateDescriptorSetLayout(gpu->device, &info, NULL, layout),
                        action);
}

gpn_result bindings_create(const render_gpu* gpu, render_bindings* bindings) {
    RETURN_ON_FAILURE(create_samplers(gpu, bindings));
    VkDescriptorSetLayoutBinding picture[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        picture[i] =
            (VkDescriptorSetLayoutBinding){i, descriptors[i].type, 1, DRAW_CONSTANT_STAGES, NULL};
    }
    const VkDescriptorSetLayoutBinding texture = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                  VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    RETURN_ON_FAILURE(
        create_set_layout(gpu, picture, BINDING_COUNT, &bindings->set_layouts[SET_PICTURE]));
    RETURN_ON_FAILURE(create_set_layout(gpu, &texture, 1, &bindings->set_layouts[SET_TEXTURE]));
    const VkPushConstantRange constants = {DRAW_CONSTANT_STAGES, 0, sizeof(draw_constants)};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = SET_COUNT,
                                             .pSetLayouts = bindings->set_layouts,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &constants};
    return render_check(gpu->vk.vkCreatePipelineLayout(gpu->device, &info, NULL, &bindings->layout),
                        action);
}

void bindings_destroy(const render_gpu* gpu, render_bindings* bindings) {
    gpu->vk.vkDestroyPipelineLayout(gpu->device, bindings->layout, NULL);
    for (uint32_t i = 0; i < SET_COUNT; i++) {
        gpu->vk.vkDestroyDescriptorSetLayout(gpu->device, bindings->set_layouts[i], NULL);
        gpu->vk.vkDestroySampler(gpu->device, bindings->samplers[i], NULL);
    }
}

gpn_result binding_set_create(const render_gpu* gpu, const render_bindings* bindings, uint32_t kind,
                              VkImageView image, binding_set* set) {
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = BINDING_COUNT,
                                             .pPoolSizes = descriptors};
    RETURN_ON_FAILURE(
        render_check(gpu->vk.vkCreateDescriptorPool(gpu->device, &pool, NULL, &set->pool), action));
    const VkDescriptorSetAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = set->pool,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &bindings->set_layouts[kind]};
    RETURN_ON_FAILURE(
        render_check(gpu->vk.vkAllocateDescriptorSets(gpu->device, &info, &set->set), action));
    const VkDescriptorImageInfo sampled = {bindings->samplers[kind], image,
                                           VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set->set,
                                        .dstBinding = kind == SET_PICTURE ? BINDING_SHADOW_MAP : 0,
                                        .descriptorCount = 1,
                                        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                        .pImageInfo = &sampled};
    gpu->vk.vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    return GPN_OK;
}

void binding_set_destroy(const render_gpu* gpu, binding_set* set) {
    gpu->vk.vkDestroyDescriptorPool(gpu->device, set->pool, NULL);
    *set = (binding_set){0};
}

void binding_set_use_buffer(const render_gpu* gpu, const binding_set* set, uint32_t binding,
                            VkBuffer buffer) {
    const VkDescriptorBufferInfo whole = {buffer, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set->set,
                                        .dstBinding = binding,
                                        .descriptorCount = 1,
                                        .descriptorType = descriptors[binding].type,
                                        .pBufferInfo = &whole};
    gpu->vk.vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}
