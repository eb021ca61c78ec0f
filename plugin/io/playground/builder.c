#include "io/playground/builder.h"

#include <grapnel/error.h>
#include <grapnel/mesh.h>

#include <stdlib.h>

static void add_triangle(builder* parts, builder_corner a, builder_corner b, builder_corner c) {
    if (parts->count == parts->capacity) {
        const uint32_t capacity = parts->capacity ? 2 * parts->capacity : 3 * 64;
        builder_corner* const grown = realloc(parts->corners, capacity * sizeof *grown);
        if (!grown) {
            parts->failed = true;
            return;
        }
        parts->corners = grown;
        parts->capacity = capacity;
    }
    parts->corners[parts->count++] = a;
    parts->corners[parts->count++] = b;
    parts->corners[parts->count++] = c;
}

// The corners run counter-clockwise. Two may coincide, as at a pole.
static void add_quad(builder* parts, builder_corner corners[4], bool faceted) {
    const vec3s normal = glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_sub(corners[2].position, corners[0].position),
                        glms_vec3_sub(corners[3].position, corners[1].position)));
    for (int index = 0; faceted && index < 4; index++) {
        corners[index].normal = normal;
    }
    if (!glms_vec3_eqv(corners[0].position, corners[1].position)) {
        add_triangle(parts, corners[0], corners[1], corners[2]);
    }
    if (!glms_vec3_eqv(corners[2].position, corners[3].position)) {
        add_triangle(parts, corners[0], corners[2], corners[3]);
    }
}

static builder_corner lathe_corner(lathe shape, mat4s placement, uint32_t ring, uint32_t side) {
    const uint32_t last = shape.point_count - 1;
    const lathe_point point = shape.points[ring];
    const lathe_point below = shape.points[ring > 0 ? ring - 1 : 0];
    const lathe_point above = shape.points[ring < last ? ring + 1 : last];
    // The last side takes the first one's angle, so that the seam welds.
    const float angle = 2.0F * GLM_PIf * (float)(side % shape.sides) / (float)shape.sides;
    const float outward = point.radius > 0.0F ? above.height - below.height : 0.0F;
    const vec3s position = {{point.radius * sinf(angle), point.height, point.radius * cosf(angle)}};
    const vec3s normal = {
        {outward * sinf(angle), below.radius - above.radius, outward * cosf(angle)}};
    const mat3s for_normals = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(placement)));
    return (builder_corner){
        .position = glms_mat4_mulv3(placement, position, 1.0F),
        .normal = glms_vec3_normalize(glms_mat3_mulv(for_normals, normal)),
        .uv = {(float)side / (float)shape.sides, 1.0F - (float)ring / (float)last},
        .material = point.material,
    };
}

void builder_add_lathe(builder* parts, lathe shape, mat4s placement) {
    for (uint32_t ring = 0; ring + 1 < shape.point_count; ring++) {
        for (uint32_t side = 0; side < shape.sides; side++) {
            builder_corner corners[4] = {lathe_corner(shape, placement, ring, side),
                                         lathe_corner(shape, placement, ring, side + 1),
                                         lathe_corner(shape, placement, ring + 1, side + 1),
                                         lathe_corner(shape, placement, ring + 1, side)};
            add_quad(parts, corners, shape.faceted);
        }
    }
}

void builder_add_box(builder* parts, vec3s center, vec3s size) {
    // For each face, the axes that point out of it, to its right and to its top.
    static const vec3s FACES[6][3] = {
        {{{0, 0, 1}}, {{1, 0, 0}}, {{0, 1, 0}}},  {{{0, 0, -1}}, {{-1, 0, 0}}, {{0, 1, 0}}},
        {{{1, 0, 0}}, {{0, 0, -1}}, {{0, 1, 0}}}, {{{-1, 0, 0}}, {{0, 0, 1}}, {{0, 1, 0}}},
        {{{0, 1, 0}}, {{1, 0, 0}}, {{0, 0, -1}}}, {{{0, -1, 0}}, {{1, 0, 0}}, {{0, 0, 1}}},
    };
    static const gpn_vec2 UVS[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (int face = 0; face < 6; face++) {
        builder_corner corners[4];
        for (int index = 0; index < 4; index++) {
            vec3s offset = glms_vec3_scale(FACES[face][0], 0.5F);
            offset = glms_vec3_muladds(FACES[face][1], UVS[index].x - 0.5F, offset);
            offset = glms_vec3_muladds(FACES[face][2], 0.5F - UVS[index].y, offset);
            corners[index] = (builder_corner){
                .position = glms_vec3_add(center, glms_vec3_mul(offset, size)), .uv = UVS[index]};
        }
        add_quad(parts, corners, true);
    }
}

static gpn_result create_mesh(const builder* parts, const gpn_mesh** mesh) {
    const uint32_t count = parts->count;
    gpn_vec3* const vectors = calloc(2 * count + 1, sizeof *vectors);
    gpn_vec2* const uvs = calloc(count + 1, sizeof *uvs);
    uint32_t* const indices = calloc(count + 1, sizeof *indices);
    uint16_t* const materials = calloc(count / 3 + 1, sizeof *materials);
    gpn_result result = GPN_OK;
    if (vectors && uvs && indices && materials && !parts->failed) {
        for (uint32_t index = 0; index < count; index++) {
            vectors[index] = vector_out(parts->corners[index].position);
            vectors[count + index] = vector_out(parts->corners[index].normal);
            uvs[index] = parts->corners[index].uv;
            indices[index] = index;
            materials[index / 3] = parts->corners[index - index % 3].material;
        }
        gpn_mesh_def def;
        gpn_mesh_def_init(&def, sizeof def);
        def.arrays = (gpn_mesh_arrays){.vertex_count = count,
                                       .triangle_count = count / 3,
                                       .positions = vectors,
                                       .normals = vectors + count,
                                       .uvs = uvs,
                                       .indices = indices,
                                       .materials = materials};
        result = gpn_mesh_create(&def, mesh);
    } else {
        result = gpn_error_set(GPN_ERROR_MEMORY, "out of memory");
    }
    free(vectors);
    free(uvs);
    free(indices);
    free(materials);
    return result;
}

gpn_result builder_finish(builder* parts, gpn_scene* scene, const gpn_mesh** mesh) {
    const gpn_result result = create_mesh(parts, mesh);
    free(parts->corners);
    *parts = (builder){0};
    return result == GPN_OK ? scene_keep_mesh(scene, *mesh) : result;
}
