#include "xr/api.h"

#include <openxr/openxr_reflection.h>

const char* xr_result_name(XrResult result) {
    // xrResultToString needs a living instance, which is just what may be missing.
    switch (result) {
#define NAME_CASE(name, value)                                                                     \
    case name:                                                                                     \
        return #name;
        XR_LIST_ENUM_XrResult(NAME_CASE)
#undef NAME_CASE
    }
    return "an unknown result";
}

gpn_result xr_check(XrResult result, const char* action) {
    if (XR_SUCCEEDED(result)) {
        return GPN_OK;
    }
    const bool lost = result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST;
    gpn_error_set(GPN_ERROR_SYSTEM, "%s could not %s (%s)",
                  lost ? "the OpenXR runtime or its headset has gone away:" : "OpenXR", action,
                  xr_result_name(result));
    return GPN_ERROR_SYSTEM;
}

gpn_result xr_out_of_memory(void) {
    gpn_error_set(GPN_ERROR_MEMORY, "out of memory");
    return GPN_ERROR_MEMORY;
}
