#include "xr/input.h"

#include <grapnel/world.h>

#include <math.h>

// A runtime shows the second name in its screen for rebinding controls.
static const XrActionCreateInfo action_infos[XR_ACTION_COUNT] = {
    [XR_ACTION_POSE] = {.actionName = "hand_pose",
                        .localizedActionName = "Hand pose",
                        .actionType = XR_ACTION_TYPE_POSE_INPUT},
    [XR_ACTION_SQUEEZE] = {.actionName = "squeeze",
                           .localizedActionName = "Grab by squeezing",
                           .actionType = XR_ACTION_TYPE_FLOAT_INPUT},
    [XR_ACTION_TRIGGER] = {.actionName = "trigger",
                           .localizedActionName = "Grab by trigger",
                           .actionType = XR_ACTION_TYPE_FLOAT_INPUT},
    [XR_ACTION_VIBRATE] = {.actionName = "vibrate",
                           .localizedActionName = "Vibrate",
                           .actionType = XR_ACTION_TYPE_VIBRATION_OUTPUT},
};

static XrResult create_actions(xr_input* input, XrInstance instance) {
    const XrActionSetCreateInfo set = {.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                       .actionSetName = "grapnel",
                                       .localizedActionSetName = "Grapnel"};
    XrResult result = xrCreateActionSet(instance, &set, &input->set);
    for (uint32_t hand = 0; hand < XR_HAND_COUNT && XR_SUCCEEDED(result); hand++) {
        result = xrStringToPath(instance, xr_hand_paths[hand], &input->hands[hand]);
    }
    for (uint32_t action = 0; action < XR_ACTION_COUNT && XR_SUCCEEDED(result); action++) {
        XrActionCreateInfo info = action_infos[action];
        info.type = XR_TYPE_ACTION_CREATE_INFO;
        info.countSubactionPaths = XR_HAND_COUNT;
        info.subactionPaths = input->hands;
        result = xrCreateAction(input->set, &info, &input->actions[action]);
    }
    return result;
}

static XrResult attach(xr_input* input) {
    const XrSessionActionSetsAttachInfo sets = {.type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
                                                .countActionSets = 1,
                                                .actionSets = &input->set};
    XrResult result = xrAttachSessionActionSets(input->session, &sets);
    for (uint32_t hand = 0; hand < XR_HAND_COUNT && XR_SUCCEEDED(result); hand++) {
        const XrActionSpaceCreateInfo info = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                              .action = input->actions[XR_ACTION_POSE],
                                              .subactionPath = input->hands[hand],
                                              .poseInActionSpace.orientation.w = 1.0F};
        result = xrCreateActionSpace(input->session, &info, &input->spaces[hand]);
    }
    return result;
}

gpn_result xr_input_init(xr_input* input, const xr_runtime* runtime, XrSession session) {
    *input = (xr_input){.session = session};
    gpn_result result = xr_check(create_actions(input, runtime->instance), "create the actions");
    if (result == GPN_OK) {
        result = xr_bindings_suggest(runtime, input->actions);
    }
    return result == GPN_OK ? xr_check(attach(input), "attach the actions") : result;
}

void xr_input_free(xr_input* input) {
    if (input->set) {
        xrDestroyActionSet(input->set);
    }
    *input = (xr_input){0};
}

static void clear_hand(gpn_hand_input* hand) {
    gpn_hand_input_init(hand, sizeof *hand);
    hand->tracked = false;
}

void xr_input_interrupt(xr_input* input, gpn_hand_input hands[XR_HAND_COUNT]) {
    for (uint32_t hand = 0; hand < XR_HAND_COUNT; hand++) {
        input->motions[hand] = (xr_motion){0};
        clear_hand(&hands[hand]);
    }
}

static XrActionStateGetInfo state_info(const xr_input* input, xr_action action, uint32_t hand) {
    return (XrActionStateGetInfo){.type = XR_TYPE_ACTION_STATE_GET_INFO,
                                  .action = input->actions[action],
                                  .subactionPath = input->hands[hand]};
}

static XrResult read_grip(const xr_input* input, uint32_t hand, float* grip) {
    XrResult result = XR_SUCCESS;
    for (xr_action action = XR_ACTION_SQUEEZE; action <= XR_ACTION_TRIGGER && XR_SUCCEEDED(result);
         action++) {
        const XrActionStateGetInfo info = state_info(input, action, hand);
        XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
        result = xrGetActionStateFloat(input->session, &info, &state);
        if (state.isActive) {
            *grip = fminf(fmaxf(*grip, state.currentState), 1.0F);
        }
    }
    return result;
}

static XrResult read_hand(xr_input* input, uint32_t hand, XrSpace space, XrTime time,
                          gpn_hand_input* reading) {
    const XrActionStateGetInfo info = state_info(input, XR_ACTION_POSE, hand);
    XrActionStatePose state = {.type = XR_TYPE_ACTION_STATE_POSE};
    XrSpaceVelocity velocity = {.type = XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION, .next = &velocity};
    XrResult result = xrGetActionStatePose(input->session, &info, &state);
    if (XR_SUCCEEDED(result) && state.isActive) {
        result = xrLocateSpace(input->spaces[hand], space, time, &location);
    }
    clear_hand(reading);
    xr_motion_update(&input->motions[hand], time, &location, &velocity, reading);
    return XR_SUCCEEDED(result) ? read_grip(input, hand, &reading->grip) : result;
}

gpn_result xr_input_read(xr_input* input, XrSpace space, XrTime time,
                         gpn_hand_input hands[XR_HAND_COUNT]) {
    const XrActiveActionSet active = {.actionSet = input->set};
    const XrActionsSyncInfo info = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    XrResult result = xrSyncActions(input->session, &info);
    for (uint32_t hand = 0; hand < XR_HAND_COUNT && result == XR_SUCCESS; hand++) {
        result = read_hand(input, hand, space, time, &hands[hand]);
    }
    // After XR_SESSION_NOT_FOCUSED every button would read as open, and the hands would let go.
    if (result != XR_SUCCESS) {
        xr_input_interrupt(input, hands);
    }
    return xr_check(result, "read the controllers");
}

gpn_result xr_input_vibrate(const xr_input* input, uint32_t hand, float amplitude, float seconds) {
    const XrHapticActionInfo info = {.type = XR_TYPE_HAPTIC_ACTION_INFO,
                                     .action = input->actions[XR_ACTION_VIBRATE],
                                     .subactionPath = input->hands[hand]};
    const XrHapticVibration vibration = {
        .type = XR_TYPE_HAPTIC_VIBRATION,
        .duration = seconds > 0.0F ? (XrDuration)(seconds * 1e9) : XR_MIN_HAPTIC_DURATION,
        .frequency = XR_FREQUENCY_UNSPECIFIED,
        .amplitude = amplitude,
    };
    return xr_check(
        xrApplyHapticFeedback(input->session, &info, (const XrHapticBaseHeader*)&vibration),
        "vibrate a controller");
}
