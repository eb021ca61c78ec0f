#include "xr/bindings.h"

#include <stdio.h>

const char* const xr_hand_paths[XR_HAND_COUNT] = {"/user/hand/left", "/user/hand/right"};

// Every one of these has a grip pose and a motor. One wrong path would reject a whole profile, and
// a click bound to a float action reads as 0 or 1.
typedef struct profile {
    const char* name;
    const char* squeeze; // Or null.
    const char* trigger;
    bool needs_pico;
} profile;

static const profile profiles[] = {
    {"khr/simple_controller", NULL, "input/select/click", false},
    {"oculus/touch_controller", "input/squeeze/value", "input/trigger/value", false},
    {"valve/index_controller", "input/squeeze/value", "input/trigger/value", false},
    {"htc/vive_controller", "input/squeeze/click", "input/trigger/value", false},
    {"microsoft/motion_controller", "input/squeeze/click", "input/trigger/value", false},
    {"bytedance/pico_neo3_controller", "input/squeeze/value", "input/trigger/value", true},
    {"bytedance/pico4_controller", "input/squeeze/value", "input/trigger/value", true},
};

static XrResult join_path(XrInstance instance, const char* head, const char* tail, XrPath* path) {
    char text[XR_MAX_PATH_LENGTH];
    snprintf(text, sizeof text, "%s/%s", head, tail);
    return xrStringToPath(instance, text, path);
}

static XrResult suggest(XrInstance instance, const profile* controller, const XrAction* actions) {
    const char* const controls[XR_ACTION_COUNT] = {
        [XR_ACTION_POSE] = "input/grip/pose",
        [XR_ACTION_SQUEEZE] = controller->squeeze,
        [XR_ACTION_TRIGGER] = controller->trigger,
        [XR_ACTION_VIBRATE] = "output/haptic",
    };
    XrActionSuggestedBinding bindings[XR_ACTION_COUNT * XR_HAND_COUNT];
    XrInteractionProfileSuggestedBinding suggestion = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, .suggestedBindings = bindings};
    XrResult result = join_path(instance, "/interaction_profiles", controller->name,
                                &suggestion.interactionProfile);
    for (uint32_t action = 0; action < XR_ACTION_COUNT; action++) {
        for (uint32_t hand = 0; hand < XR_HAND_COUNT && controls[action] && XR_SUCCEEDED(result);
             hand++) {
            XrActionSuggestedBinding* const binding =
                &bindings[suggestion.countSuggestedBindings++];
            binding->action = actions[action];
            result = join_path(instance, xr_hand_paths[hand], controls[action], &binding->binding);
        }
    }
    return XR_SUCCEEDED(result) ? xrSuggestInteractionProfileBindings(instance, &suggestion)
                                : result;
}

gpn_result xr_bindings_suggest(const xr_runtime* runtime, const XrAction* actions) {
    XrResult best = XR_ERROR_PATH_UNSUPPORTED;
    for (uint32_t index = 0; index < XR_COUNT(profiles); index++) {
        if (!profiles[index].needs_pico || runtime->has[XR_EXTENSION_PICO]) {
            const XrResult result = suggest(runtime->instance, &profiles[index], actions);
            best = XR_SUCCEEDED(best) ? best : result;
        }
    }
    return xr_check(best, "bind any kind of controller");
}
