// Wavefront OBJ. Nine significant digits bring a float back exactly, so a closed mesh stays closed.
#include "io/model_write.h"

static void write_vectors(FILE* stream, const char* keyword, const gpn_vec3* vectors,
                          uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        // Adding zero turns -0 into 0, for readers that weld by the text.
        (void)fprintf(stream, "%s %.9g %.9g %.9g\n", keyword, vectors[i].x + 0.0,
                      vectors[i].y + 0.0, vectors[i].z + 0.0);
    }
}

static void write_face(FILE* stream, const uint32_t* indices, bool has_uvs) {
    (void)fputc('f', stream);
    for (uint32_t k = 0; k < 3; k++) {
        const uint32_t number = indices[k] + 1;
        if (has_uvs) {
            (void)fprintf(stream, " %u/%u/%u", number, number, number);
        } else {
            (void)fprintf(stream, " %u//%u", number, number);
        }
    }
    (void)fputc('\n', stream);
}

gpn_result model_write_obj(FILE* stream, const model_output* model) {
    const gpn_mesh_arrays* const arrays = &model->mesh->arrays;
    (void)fputs("# Written by Grapnel, in metres with Y up\n", stream);
    write_vectors(stream, "v", arrays->positions, arrays->vertex_count);
    write_vectors(stream, "vn", arrays->normals, arrays->vertex_count);
    for (uint32_t i = 0; arrays->uvs && i < arrays->vertex_count; i++) {
        // OBJ counts from the bottom of the image.
        (void)fprintf(stream, "vt %.9g %.9g\n", arrays->uvs[i].x, 1.0 - arrays->uvs[i].y);
    }
    for (uint32_t i = 0; i < model->group_count; i++) {
        const model_group* const group = &model->groups[i];
        (void)fprintf(stream, "usemtl %s\n", group->name);
        for (uint32_t k = 0; k < group->index_count; k += 3) {
            write_face(stream, &model->indices[group->first_index + k], arrays->uvs != NULL);
        }
    }
    return GPN_OK;
}
