// Vulkan's validation layer, with its checks of synchronisation.
#ifndef RENDER_VALIDATION_H
#define RENDER_VALIDATION_H

#include "render/gpu.h"

#include <stdatomic.h>

enum { VALIDATION_EXTENSION_COUNT = 2 };

typedef struct validation {
    bool enabled;
    atomic_uint message_count;
    VkDebugUtilsMessengerEXT messenger;
    VkDebugUtilsMessengerCreateInfoEXT messenger_info;
    VkValidationFeaturesEXT features;
} validation;

// If GRAPNEL_VALIDATE asks for it, adds the layer to `info`. `extensions` is the array that `info`
// points to, with room for VALIDATION_EXTENSION_COUNT more.
gpn_result validation_request(validation* checks, VkInstanceCreateInfo* info,
                              const char** extensions);

// Between these two, messages are printed and counted.
gpn_result validation_start(validation* checks, VkInstance instance);
void validation_stop(validation* checks, VkInstance instance);

// Fails if there has been any message.
gpn_result validation_verdict(const validation* checks);

#endif
