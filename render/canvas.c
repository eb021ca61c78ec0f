#include "render/state.h"
#include "render/support.h"

const VkFormat render_formats[RENDER_FORMAT_COUNT] = {VK_FORMAT_B8G8R8A8_SRGB,
                                                      VK_FORMAT_R8G8B8A8_SRGB};

static gpn_result check_def(const render_gpu* gpu, const render_canvas_def* def) {
    const VkPhysicalDeviceLimits* const limits = &gpu->properties.limits;
    if (def->width == 0 || def->width > limits->maxFramebufferWidth || def->height == 0 ||
        def->height > limits->maxFramebufferHeight) {
        return gpn_error_set(GPN_ERROR_ARGUMENT, "the GPU cannot draw a picture of %u by %u pixels",
                             def->width, def->height);
    }
    if (def->view_count == 0 || def->view_count > RENDER_MAX_VIEWS ||
        (def->format != render_formats[0] && def->format != render_formats[1])) {
        return gpn_error_set(GPN_ERROR_ARGUMENT,
                             "a canvas needs 1 or 2 views and an 8-bit sRGB format");
    }
    return GPN_OK;
}

// Canvases share their passes, so resizing a window makes no pipeline.
static gpn_result find_pass(renderer* owner, render_pass_def def, const render_pass** found) {
    render_pass* pass = owner->color_passes;
    for (; pass < owner->color_passes + owner->color_pass_count; pass++) {
        if (pass->def.format == def.format && pass->def.view_count == def.view_count &&
            pass->def.fine == def.fine) {
            *found = pass;
            return GPN_OK;
        }
    }
    const gpn_result result = pass_create(owner->gpu, &owner->bindings, def, pass);
    if (result != GPN_OK) {
        pass_destroy(owner->gpu, pass);
        return result;
    }
    owner->color_pass_count++;
    *found = pass;
    return GPN_OK;
}

static gpn_result create_attachments(render_canvas* canvas, gpu_image_def color) {
    const render_gpu* const gpu = canvas->owner->gpu;
    gpu_image_def transient = color;
    transient.samples = pass_samples(&canvas->pass->def);
    transient.usage = VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (canvas->pass->def.fine) {
        RETURN_ON_FAILURE(gpu_image_create(gpu, &transient, &canvas->multisampled));
    }
    transient.format = gpu->depth_format;
    transient.usage =
        VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return gpu_image_create(gpu, &transient, &canvas->depth);
}

static gpn_result create_target(const render_canvas* canvas, const gpu_image_def* color,
                                uint32_t index) {
    const render_gpu* const gpu = canvas->owner->gpu;
    canvas_target* const target = &canvas->targets[index];
    RETURN_ON_FAILURE(gpu_view_create(gpu, color, canvas->images[index / canvas->runs],
                                      index % canvas->runs, &target->view));
    const VkImageView attachments[3] = {
        canvas->depth.view, canvas->pass->def.fine ? canvas->multisampled.view : target->view,
        target->view};
    return pass_create_framebuffer(gpu, canvas->pass, attachments,
                                   (VkExtent2D){color->width, color->height}, &target->framebuffer);
}

static gpn_result build(render_canvas* canvas, const render_canvas_def* def) {
    const render_gpu* const gpu = canvas->owner->gpu;
    const uint32_t count = def->image_count > 0 ? def->image_count : 1;
    canvas->runs = gpu->multiview ? 1 : def->view_count;
    canvas->images = (VkImage*)calloc(count, sizeof(VkImage));
    canvas->targets = calloc(count, RENDER_MAX_VIEWS * sizeof *canvas->targets);
    if (!canvas->images || !canvas->targets) {
        return render_out_of_memory();
    }
    canvas->def = *def;
    canvas->def.images = canvas->images;
    canvas->def.image_count = count;

    gpu_image_def color = {.format = def->format,
                           .width = def->width,
                           .height = def->height,
                           .layers = def->view_count,
                           .levels = 1,
                           .samples = VK_SAMPLE_COUNT_1_BIT,
                           .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    if (def->image_count == 0) {
        RETURN_ON_FAILURE(gpu_image_create(gpu, &color, &canvas->own));
    }
    for (uint32_t i = 0; i < count; i++) {
        canvas->images[i] = def->image_count > 0 ? def->images[i] : canvas->own.image;
    }
    color.layers = gpu->multiview ? def->view_count : 1;
    // The software driver that has no multiview also resolves every view into the first.
    const bool fine = !gpu->software || (def->finest && canvas->runs == 1);
    const render_pass_def pass = {def->format, color.layers, fine};
    RETURN_ON_FAILURE(find_pass(canvas->owner, pass, &canvas->pass));
    RETURN_ON_FAILURE(create_attachments(canvas, color));
    for (uint32_t i = 0; i < count * canvas->runs; i++) {
        RETURN_ON_FAILURE(create_target(canvas, &color, i));
    }
    return GPN_OK;
}

gpn_result render_canvas_create(renderer* owner, const render_canvas_def* def,
                                render_canvas** canvas) {
    *canvas = NULL;
    RETURN_ON_FAILURE(check_def(owner->gpu, def));
    render_canvas* const made = calloc(1, sizeof *made);
    if (!made) {
        return render_out_of_memory();
    }
    made->owner = owner;
    const gpn_result result = build(made, def);
    if (result == GPN_OK) {
        *canvas = made;
    } else {
        render_canvas_destroy(made);
    }
    return result;
}

void render_canvas_destroy(render_canvas* canvas) {
    if (!canvas) {
        return;
    }
    const render_gpu* const gpu = canvas->owner->gpu;
    gpu->vk.vkQueueWaitIdle(gpu->queue);
    for (uint32_t i = 0; i < canvas->def.image_count * canvas->runs; i++) {
        gpu->vk.vkDestroyFramebuffer(gpu->device, canvas->targets[i].framebuffer, NULL);
        gpu->vk.vkDestroyImageView(gpu->device, canvas->targets[i].view, NULL);
    }
    gpu_image_destroy(gpu, &canvas->own);
    gpu_image_destroy(gpu, &canvas->multisampled);
    gpu_image_destroy(gpu, &canvas->depth);
    free(canvas->targets);
    free((void*)canvas->images);
    free(canvas);
}

const render_canvas_def* render_canvas_get_def(const render_canvas* canvas) {
    return &canvas->def;
}
