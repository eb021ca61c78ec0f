#include "render/gpu.h"

#include <grapnel/error.h>

static bool format_can(const render_gpu* gpu, VkFormat format, VkFormatFeatureFlags feature) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical_device, format, &properties);
    return (properties.optimalTilingFeatures & feature) != 0;
}

void render_gpu_describe(render_gpu* gpu) {
    volkLoadDeviceTable(&gpu->vk, gpu->device);
    gpu->vk.vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &gpu->queue);
    vkGetPhysicalDeviceProperties(gpu->physical_device, &gpu->properties);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &gpu->memory);
    gpu->software = gpu->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    // Mesa 22's software driver draws every clipped triangle into the first view. Mesa 25, the
    // first with Vulkan 1.4, does not.
    gpu->multiview =
        !gpu->software || gpu->properties.apiVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0);
    // Vulkan promises one of these two.
    gpu->depth_format =
        format_can(gpu, VK_FORMAT_D32_SFLOAT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)
            ? VK_FORMAT_D32_SFLOAT
            : VK_FORMAT_X8_D24_UNORM_PACK32;
}

static const char* explain(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of graphics memory";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no Vulkan driver was found; install your GPU's, or mesa-vulkan-drivers";
    case VK_ERROR_DEVICE_LOST:
        return "the GPU was lost";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window was lost";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
        return "the driver lacks an extension or a feature";
    default:
        return "the driver failed";
    }
}

gpn_result render_check(VkResult result, const char* action) {
    if (result == VK_SUCCESS) {
        return GPN_OK;
    }
    return gpn_error_set(GPN_ERROR_SYSTEM, "cannot %s: %s (VkResult %d)", action, explain(result),
                         result);
}
