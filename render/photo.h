// Pictures in the host's memory.
#ifndef RENDER_PHOTO_H
#define RENDER_PHOTO_H

#include "render/renderer.h"

#include <stdio.h>

typedef struct render_photo {
    uint32_t width;
    uint32_t height;
    uint8_t* pixels; // sRGB, three bytes each, from the top left. Free them with free().
} render_photo;

// Waits for an image that has been drawn, and gives its views side by side.
gpn_result render_photo_read(const render_canvas* canvas, uint32_t image_index,
                             render_photo* photo);

// Draws the list at the finest quality, with each view of the given size, and reads it.
gpn_result render_photo_take(renderer* owner, const render_view* views, uint32_t view_count,
                             VkExtent2D size, const render_list* list, render_photo* photo);

// Writes a PNG file to a stream, which keeps any error of its own. False when memory runs out.
bool render_photo_write(const render_photo* photo, FILE* file);

#endif
