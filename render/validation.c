#include "render/validation.h"

#include "render/support.h"

#include <stdio.h>
#include <string.h>

static const char* const layer_name = "VK_LAYER_KHRONOS_validation";

static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                             VkDebugUtilsMessageTypeFlagsEXT types,
                                             const VkDebugUtilsMessengerCallbackDataEXT* data,
                                             void* user) {
    (void)severity;
    (void)types;
    validation* const checks = user;
    atomic_fetch_add(&checks->message_count, 1);
    fprintf(stderr, "Vulkan validation: %s\n", data->pMessage);
    return VK_FALSE;
}

static bool layer_is_installed(void) {
    uint32_t count = 0;
    return vkEnumerateInstanceExtensionProperties(layer_name, &count, NULL) == VK_SUCCESS;
}

gpn_result validation_request(validation* checks, VkInstanceCreateInfo* info,
                              const char** extensions) {
    const char* const setting = getenv("GRAPNEL_VALIDATE");
    if (!setting || strcmp(setting, "1") != 0) {
        return GPN_OK;
    }
    if (!layer_is_installed()) {
        return gpn_error_set(GPN_ERROR_SYSTEM,
                             "GRAPNEL_VALIDATE is set, but %s is missing; install "
                             "vulkan-validationlayers",
                             layer_name);
    }
    static const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    checks->enabled = true;
    // General messages are the loader's remarks on the machine's other drivers, so they are left
    // out.
    checks->messenger_info = (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = checks};
    checks->features = (VkValidationFeaturesEXT){.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                                 .pNext = &checks->messenger_info,
                                                 .enabledValidationFeatureCount = 1,
                                                 .pEnabledValidationFeatures = &synchronisation};
    info->pNext = &checks->features;
    info->enabledLayerCount = 1;
    info->ppEnabledLayerNames = &layer_name;
    extensions[info->enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    extensions[info->enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    return GPN_OK;
}

gpn_result validation_start(validation* checks, VkInstance instance) {
    if (!checks->enabled) {
        return GPN_OK;
    }
    return render_check(
        vkCreateDebugUtilsMessengerEXT(instance, &checks->messenger_info, NULL, &checks->messenger),
        "listen to Vulkan validation");
}

void validation_stop(validation* checks, VkInstance instance) {
    if (checks->messenger) {
        vkDestroyDebugUtilsMessengerEXT(instance, checks->messenger, NULL);
    }
}

gpn_result validation_verdict(const validation* checks) {
    const unsigned count = atomic_load(&checks->message_count);
    if (count == 0) {
        return GPN_OK;
    }
    return gpn_error_set(GPN_ERROR_SYSTEM, "Vulkan validation reported %u message%s", count,
                         count == 1 ? "" : "s");
}
