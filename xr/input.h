// The two controllers: grip poses, squeeze and trigger, and haptics.
#ifndef XR_INPUT_H
#define XR_INPUT_H

#include "xr/bindings.h"
#include "xr/motion.h"

typedef struct xr_input {
    XrSession session;
    XrActionSet set;
    XrAction actions[XR_ACTION_COUNT];
    XrPath hands[XR_HAND_COUNT];
    XrSpace spaces[XR_HAND_COUNT];
    xr_motion motions[XR_HAND_COUNT];
} xr_input;

// Call xr_input_free after a failure too.
gpn_result xr_input_init(xr_input* input, const xr_runtime* runtime, XrSession session);

// After the session has been destroyed. Accepts a zeroed value.
void xr_input_free(xr_input* input);

// Gives untracked hands, and forgets how they were moving.
void xr_input_interrupt(xr_input* input, gpn_hand_input hands[XR_HAND_COUNT]);

// The hands in `space` at `time`. They are untracked without focus. `grip` is the greater of
// squeeze and trigger.
gpn_result xr_input_read(xr_input* input, XrSpace space, XrTime time,
                         gpn_hand_input hands[XR_HAND_COUNT]);

// Replaces whatever buzz that hand had.
gpn_result xr_input_vibrate(const xr_input* input, uint32_t hand, float amplitude, float seconds);

#endif
