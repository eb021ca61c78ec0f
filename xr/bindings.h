// Which control of each kind of controller drives each action.
#ifndef XR_BINDINGS_H
#define XR_BINDINGS_H

#include "xr/runtime.h"

typedef enum xr_action {
    XR_ACTION_POSE,
    XR_ACTION_SQUEEZE,
    XR_ACTION_TRIGGER,
    XR_ACTION_VIBRATE,
    XR_ACTION_COUNT
} xr_action;

extern const char* const xr_hand_paths[XR_HAND_COUNT];

// Suggests every profile. Fails only if the runtime takes none of them.
gpn_result xr_bindings_suggest(const xr_runtime* runtime, const XrAction* actions);

#endif
