// The GPU's mipmapped copies of images, found by their address.
#ifndef RENDER_TEXTURE_CACHE_H
#define RENDER_TEXTURE_CACHE_H

#include "render/batch.h"
#include "render/bindings.h"

typedef struct gpu_texture {
    const gpn_image* source;
    gpu_image image;
    binding_set binding;
} gpu_texture;

// A zeroed one is empty.
typedef struct texture_cache {
    gpu_texture* textures;
    uint32_t count;
    uint32_t capacity;
} texture_cache;

// Finds an image's descriptor set, or records its upload. A null image is plain white.
gpn_result texture_cache_get(texture_cache* cache, gpu_batch* batch,
                             const render_bindings* bindings, const gpn_image* image,
                             VkDescriptorSet* set);

void texture_cache_free(texture_cache* cache, const render_gpu* gpu);

#endif
