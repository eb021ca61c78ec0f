#include "render/pipeline.h"

#include "render/mesh_cache.h"
#include "render/support.h"

#include "spirv/floor_frag.h"
#include "spirv/floor_vert.h"
#include "spirv/mesh_frag.h"
#include "spirv/mesh_vert.h"
#include "spirv/shadow_frag.h"
#include "spirv/shadow_vert.h"
#include "spirv/sky_frag.h"
#include "spirv/sky_vert.h"

#include <stddef.h>

typedef struct shader_code {
    const uint32_t* words;
    size_t bytes;
} shader_code;

typedef struct shader_pair {
    shader_code stages[2];
} shader_pair;

#define SHADER_PAIR(name)                                                                          \
    ((shader_pair){{{name##_vert, sizeof name##_vert}, {name##_frag, sizeof name##_frag}}})

static shader_pair choose_shaders(const render_pass* pass, uint32_t index) {
    if (index >= VARIANT_COUNT) {
        return index == PIPELINE_SKY ? SHADER_PAIR(sky) : SHADER_PAIR(floor);
    }
    return pass_casts_shadows(&pass->def) ? SHADER_PAIR(shadow) : SHADER_PAIR(mesh);
}

// The floor and the sky make their own vertices, and a shadow needs only the first five.
static VkPipelineVertexInputStateCreateInfo describe_vertices(const render_pass* pass,
                                                              uint32_t index) {
    static const VkVertexInputBindingDescription binding = {0, sizeof(gpu_vertex),
                                                            VK_VERTEX_INPUT_RATE_VERTEX};
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(gpu_vertex, position)},
        {1, 0, VK_FORMAT_R16G16B16A16_UINT, offsetof(gpu_vertex, bones)},
        {2, 0, VK_FORMAT_R16G16B16A16_UNORM, offsetof(gpu_vertex, weights)},
        {3, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(gpu_vertex, uv)},
        {4, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(gpu_vertex, color)},
        {5, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(gpu_vertex, normal)}};
    const bool mesh = index < VARIANT_COUNT;
    const uint32_t count = LENGTH_OF(attributes) - (pass_casts_shadows(&pass->def) ? 1 : 0);
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = mesh ? 1 : 0,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = mesh ? count : 0,
        .pVertexAttributeDescriptions = attributes};
}

static gpn_result link_stages(const render_gpu* gpu, const render_bindings* bindings,
                              const render_pass* pass, uint32_t index,
                              const VkPipelineShaderStageCreateInfo stages[2],
                              VkPipeline* pipeline) {
    const bool shadows = pass_casts_shadows(&pass->def);
    const bool two_sided = index == PIPELINE_SKY || (index & VARIANT_DOUBLE_SIDED);
    const VkPipelineVertexInputStateCreateInfo vertices = describe_vertices(pass, index);
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = two_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = shadows,
        .depthBiasConstantFactor = 2.0F,
        .depthBiasSlopeFactor = 1.5F,
        .lineWidth = 1.0F};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = pass_samples(&pass->def)};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = index != PIPELINE_SKY,
        .depthCompareOp = shadows ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState opaque = {
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = shadows ? 0 : 1,
        .pAttachments = &opaque};
    const VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = LENGTH_OF(changing),
        .pDynamicStates = changing};
    const VkGraphicsPipelineCreateInfo info = {.sType =
                                                   VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &vertices,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = bindings->layout,
                                               .renderPass = pass->handle};
    return render_check(
        gpu->vk.vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline),
        "make a pipeline");
}

gpn_result pipeline_create(const render_gpu* gpu, const render_bindings* bindings,
                           const render_pass* pass, uint32_t index, VkPipeline* pipeline) {
    const uint32_t constants[2] = {index, pass->def.fine};
    const VkSpecializationMapEntry entries[2] = {{0, 0, 4}, {1, 4, 4}};
    const VkSpecializationInfo specialization = {2, entries, sizeof constants, constants};
    const shader_pair shaders = choose_shaders(pass, index);
    VkPipelineShaderStageCreateInfo stages[2];
    gpn_result result = GPN_OK;
    for (uint32_t i = 0; i < 2; i++) {
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .pName = "main",
            .pSpecializationInfo = &specialization};
        const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                               .codeSize = shaders.stages[i].bytes,
                                               .pCode = shaders.stages[i].words};
        if (result == GPN_OK) {
            result = render_check(
                gpu->vk.vkCreateShaderModule(gpu->device, &info, NULL, &stages[i].module),
                "load a shader");
        }
    }
    if (result == GPN_OK) {
        result = link_stages(gpu, bindings, pass, index, stages, pipeline);
    }
    gpu->vk.vkDestroyShaderModule(gpu->device, stages[0].module, NULL);
    gpu->vk.vkDestroyShaderModule(gpu->device, stages[1].module, NULL);
    return result;
}
