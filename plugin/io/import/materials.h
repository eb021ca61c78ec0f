// A scene's materials, and the images that they use.
#ifndef IO_IMPORT_MATERIALS_H
#define IO_IMPORT_MATERIALS_H

#include "io/import/source.h"

#include <assimp/scene.h>
#include <grapnel/model.h>

typedef struct model_texture {
    char* name;      // As the file gives it.
    gpn_image image; // Without pixels if it could not be read.
} model_texture;

typedef struct material_list {
    gpn_material* items;
    model_texture* textures;
    uint32_t count;
    uint32_t texture_count;
} material_list;

// A texture that cannot be read gives a warning. Free the list after a failure too.
gpn_result materials_read(const model_source* source, const struct aiScene* scene,
                          material_list* list);
void materials_free(material_list* list);

#endif
