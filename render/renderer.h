// Draws lists of meshes into images. One thread at a time.
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "render/draw_list.h"
#include "render/gpu.h"

typedef struct renderer renderer;

// Images to draw into, with the depth and multisample attachments that they share.
typedef struct render_canvas render_canvas;

// The formats that a canvas can have, best first.
enum { RENDER_FORMAT_COUNT = 2 };
extern const VkFormat render_formats[RENDER_FORMAT_COUNT];

typedef struct render_canvas_def {
    VkFormat format; // One of render_formats.
    uint32_t width;
    uint32_t height;
    uint32_t view_count; // The images' layers: 1 or 2.
    // Colour attachments, and transfer sources if they are to be mirrored or read. With none, the
    // canvas makes one of its own.
    uint32_t image_count;
    const VkImage* images;
    bool finest; // Smooth the edges and shadows even on a device that is slow at it.
} render_canvas_def;

// `gpu` must outlive the renderer.
gpn_result renderer_create(const render_gpu* gpu, renderer** result);

// Destroy its canvases first. Accepts null.
void renderer_destroy(renderer* self);

gpn_result render_canvas_create(renderer* owner, const render_canvas_def* def,
                                render_canvas** canvas);

// Waits for the device first, so the images may be destroyed afterwards. Accepts null.
void render_canvas_destroy(render_canvas* canvas);

// Lives as long as the canvas. Its `images` include one that the canvas made.
const render_canvas_def* render_canvas_get_def(const render_canvas* canvas);

// Submits one picture, with one of `views` for each layer, and leaves the image in the colour
// attachment layout. It waits only for the picture before the last.
gpn_result renderer_draw(renderer* self, render_canvas* canvas, uint32_t image_index,
                         const render_view* views, const render_list* list);

#endif
