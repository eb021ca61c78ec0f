// Measurements of pictures. Places run from (0, 0) at the top left to (1, 1), and colours to 255.
#ifndef TESTS_RENDER_PICTURE_H
#define TESTS_RENDER_PICTURE_H

#include "render/photo.h"
#include "support/test.h"

typedef enum hue { HUE_RED, HUE_GREEN, HUE_BLUE } hue;

// The pixels in which one channel is well above the other two.
typedef struct patch {
    uint32_t count;
    vec2s middle;
    vec2s low;
    vec2s high;
} patch;

render_photo picture_load(const char* path);

// The mean of the 5 by 5 pixels around a place.
vec3s picture_color(const render_photo* photo, vec2s place);
float picture_brightness(const render_photo* photo, vec2s place);

patch picture_find(const render_photo* photo, hue wanted);

// A copy of one of the two eyes.
render_photo picture_half(const render_photo* photo, uint32_t eye);

// Where an eye sees a point, by similar triangles.
vec2s picture_place(const render_view* view, vec3s point);

#endif
