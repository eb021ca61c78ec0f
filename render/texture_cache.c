#include "render/texture_cache.h"

#include "render/support.h"

#include <string.h>

static VkExtent2D level_extent(uint32_t width, uint32_t height, uint32_t level) {
    return (VkExtent2D){width >> level ? width >> level : 1, height >> level ? height >> level : 1};
}

// Takes one texel in 2^shrink along each axis.
static void write_texels(const gpn_image* image, uint32_t shrink, uint8_t* texels) {
    const VkExtent2D extent = level_extent(image->width, image->height, shrink);
    for (size_t y = 0; y < extent.height; y++) {
        const uint8_t* const row = image->pixels + 4 * (y << shrink) * image->width;
        for (size_t x = 0; x < extent.width; x++) {
            memcpy(texels + 4 * (y * extent.width + x), row + 4 * (x << shrink), 4);
        }
    }
}

// Fills the first level from the buffer, and each other from the one before.
static void record_levels(const gpu_batch* batch, const gpu_image_def* def, VkBuffer texels,
                          VkImage image) {
    const render_gpu* const gpu = batch->gpu;
    gpu_region previous = {0};
    for (uint32_t level = 0; level < def->levels; level++) {
        const gpu_region region = {
            image, level, {.extent = level_extent(def->width, def->height, level)}};
        gpu_change_layout(gpu, batch->commands, image, level, VK_IMAGE_LAYOUT_UNDEFINED,
                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        if (level == 0) {
            const VkBufferImageCopy copy = {
                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                .imageExtent = {def->width, def->height, 1}};
            gpu->vk.vkCmdCopyBufferToImage(batch->commands, texels, image,
                                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
        } else {
            gpu_stretch(gpu, batch->commands, previous, region);
        }
        gpu_change_layout(gpu, batch->commands, image, level, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                          VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        previous = region;
    }
    for (uint32_t level = 0; level < def->levels; level++) {
        gpu_change_layout(gpu, batch->commands, image, level, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
}

static gpn_result upload(gpu_batch* batch, const render_bindings* bindings, gpu_texture* texture) {
    const gpn_image* const source = texture->source;
    const uint32_t longest = source->width > source->height ? source->width : source->height;
    uint32_t shrink = 0;
    while (longest >> shrink > batch->gpu->properties.limits.maxImageDimension2D) {
        shrink++;
    }
    const VkExtent2D extent = level_extent(source->width, source->height, shrink);
    gpu_image_def def = {.format = VK_FORMAT_R8G8B8A8_SRGB,
                         .width = extent.width,
                         .height = extent.height,
                         .layers = 1,
                         .samples = VK_SAMPLE_COUNT_1_BIT,
                         .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                  VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    for (uint32_t size = longest >> shrink; size > 0; size /= 2) {
        def.levels++;
    }
    gpu_buffer scratch;
    RETURN_ON_FAILURE(batch_add_scratch(batch, (VkDeviceSize)4 * def.width * def.height, &scratch));
    write_texels(source, shrink, scratch.mapped);
    RETURN_ON_FAILURE(gpu_image_create(batch->gpu, &def, &texture->image));
    RETURN_ON_FAILURE(binding_set_create(batch->gpu, bindings, SET_TEXTURE, texture->image.view,
                                         &texture->binding));
    record_levels(batch, &def, scratch.buffer, texture->image.image);
    return GPN_OK;
}

static void free_texture(const render_gpu* gpu, gpu_texture* texture) {
    binding_set_destroy(gpu, &texture->binding);
    gpu_image_destroy(gpu, &texture->image);
}

gpn_result texture_cache_get(texture_cache* cache, gpu_batch* batch,
                             const render_bindings* bindings, const gpn_image* image,
                             VkDescriptorSet* set) {
    static const uint8_t white_texel[4] = {255, 255, 255, 255};
    static const gpn_image white = {1, 1, white_texel};
    gpu_texture added = {.source = image && image->width && image->height ? image : &white};
    for (uint32_t i = 0; i < cache->count; i++) {
        if (cache->textures[i].source == added.source) {
            *set = cache->textures[i].binding.set;
            return GPN_OK;
        }
    }
    RETURN_ON_FAILURE(
        render_reserve((void*)&cache->textures, &cache->capacity, cache->count + 1, sizeof added));
    const gpn_result result = upload(batch, bindings, &added);
    if (result != GPN_OK) {
        free_texture(batch->gpu, &added);
        return result;
    }
    cache->textures[cache->count++] = added;
    *set = added.binding.set;
    return GPN_OK;
}

void texture_cache_free(texture_cache* cache, const render_gpu* gpu) {
    while (cache->count > 0) {
        free_texture(gpu, &cache->textures[--cache->count]);
    }
    free(cache->textures);
    *cache = (texture_cache){0};
}
