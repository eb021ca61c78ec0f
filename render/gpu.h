// A Vulkan device, as the renderer sees it. Making one is a separate job: see device.h.
#ifndef RENDER_GPU_H
#define RENDER_GPU_H

#include <grapnel/types.h>
#include <volk.h>

#include <stdbool.h>

// Whoever fills this in owns its handles. All calls on the device go through `vk`, so several
// devices can be in use at once.
typedef struct render_gpu {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue; // The first of its family.
    uint32_t queue_family;
    struct VolkDeviceTable vk;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkPhysicalDeviceFeatures features; // Those that the device was made with.
    VkFormat depth_format;
    bool software;  // Whether it draws on the CPU, where every pixel costs.
    bool multiview; // Without it, each view takes a pass of its own.
    bool presents;  // Whether the window system's extensions are on.
} render_gpu;

// Given the handles, `queue_family`, `features` and `presents`, fills in the rest.
void render_gpu_describe(render_gpu* gpu);

// GPN_OK for VK_SUCCESS. Otherwise sets the message, which names `action`.
gpn_result render_check(VkResult result, const char* action);

#endif
