// XR_KHR_vulkan_enable2: the runtime adds what it needs to the Vulkan instance and device, and
// names the GPU that drives the headset. Call these in order, once the headset has been found.
#ifndef XR_VULKAN_H
#define XR_VULKAN_H

#include "xr/runtime.h"

gpn_result xr_vulkan_create_instance(const xr_runtime* runtime,
                                     PFN_vkGetInstanceProcAddr get_address,
                                     const VkInstanceCreateInfo* info, VkInstance* instance);

gpn_result xr_vulkan_choose_gpu(const xr_runtime* runtime, VkInstance instance,
                                VkPhysicalDevice* physical_device);

gpn_result xr_vulkan_create_device(const xr_runtime* runtime, PFN_vkGetInstanceProcAddr get_address,
                                   VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                                   VkDevice* device);

#endif
