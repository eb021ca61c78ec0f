// Pictures of the windows on the simulated headset's display.
#ifndef TESTS_XR_SCREEN_H
#define TESTS_XR_SCREEN_H

#include "base/pose.h"

typedef struct picture {
    int width;
    int height;
    uint8_t* pixels; // Red, green and blue, from the top left.
} picture;

// No window manager runs, so the mirror begins on top of the compositor's window.
void screen_separate_windows(void);

// What the compositor shows to one eye, and what the mirror shows.
picture screen_capture_eye(int eye);
picture screen_capture_mirror(void);

void picture_free(picture* image);

// From 0 to 255. A place outside the picture gives its nearest edge.
vec3s picture_get(const picture* image, int x, int y);

// Writes NAME.ppm in the test's folder, for a person to look at.
void picture_save(const picture* image, const char* name);

#endif
