// The calls to the operating system that this folder needs.
#ifndef XR_SYSTEM_H
#define XR_SYSTEM_H

#include "xr/api.h"

void xr_sleep(double seconds);

// The present moment on the runtime's clock. False if the runtime cannot say.
bool xr_now(XrInstance instance, PFN_xrConvertTimespecTimeToTimeKHR convert, XrTime* now);

// Discards the process's standard error, until xr_unmute is given the value that this returned.
int xr_mute(void);
void xr_unmute(int saved);

#endif
