#include "xr/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void xr_sleep(double seconds) {
    const time_t whole = (time_t)seconds;
    const struct timespec span = {whole, (long)((seconds - (double)whole) * 1e9)};
    nanosleep(&span, NULL);
}

bool xr_now(XrInstance instance, PFN_xrConvertTimespecTimeToTimeKHR convert, XrTime* now) {
    struct timespec clock;
    return convert && clock_gettime(CLOCK_MONOTONIC, &clock) == 0 &&
           XR_SUCCEEDED(convert(instance, &clock, now));
}

int xr_mute(void) {
    fflush(stderr);
    const int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int nowhere = saved >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return saved;
}

void xr_unmute(int saved) {
    if (saved >= 0) {
        fflush(stderr);
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
}
