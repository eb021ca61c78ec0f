// The formats behind gpn_model_write. Both run in the C locale.
#ifndef IO_MODEL_WRITE_H
#define IO_MODEL_WRITE_H

#include <grapnel/model.h>

#include <stdbool.h>
#include <stdio.h>

// The triangles that share a material.
typedef struct model_group {
    const gpn_material* material; // Null if the caller gave none for it.
    char name[16];
    uint32_t first_index;
    uint32_t index_count;
} model_group;

typedef struct model_output {
    const gpn_mesh_info* mesh;
    uint32_t* indices; // Sorted by material.
    model_group* groups;
    uint32_t group_count;
} model_output;

// A failure of the stream is left for whoever closes it to report.
gpn_result model_write_obj(FILE* stream, const model_output* model);
gpn_result model_write_glb(FILE* stream, const model_output* model);

#endif
