// OpenXR's headers with the Vulkan binding, and what turns its results and poses into Grapnel's.
#ifndef XR_API_H
#define XR_API_H

#include <grapnel/error.h>
#include <vulkan/vulkan.h>

#include <stdbool.h>
#include <time.h>

#define XR_USE_GRAPHICS_API_VULKAN
#define XR_USE_TIMESPEC
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

// Older headers lack XR_EXT_local_floor.
#ifndef XR_EXT_local_floor
#define XR_EXT_LOCAL_FLOOR_EXTENSION_NAME "XR_EXT_local_floor"
#define XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT ((XrReferenceSpaceType)1000426000)
#endif

#define XR_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum { XR_EYE_COUNT = 2, XR_HAND_COUNT = 2 }; // Left, then right.

const char* xr_result_name(XrResult result);

// GPN_OK for every kind of success. Otherwise sets the message, which says "could not ACTION".
gpn_result xr_check(XrResult result, const char* action);

gpn_result xr_out_of_memory(void);

static inline double xr_seconds(XrDuration duration) {
    return (double)duration * 1e-9;
}

static inline gpn_vec3 xr_to_vec3(XrVector3f value) {
    return (gpn_vec3){value.x, value.y, value.z};
}

static inline gpn_pose xr_to_pose(XrPosef value) {
    const XrQuaternionf turn = value.orientation;
    return (gpn_pose){xr_to_vec3(value.position), {turn.x, turn.y, turn.z, turn.w}};
}

#endif
