#include "support/mesh_shapes.h"

#include "support/test.h"

#include <string.h>

void soup_add_triangle(triangle_soup* soup, vec3s a, vec3s b, vec3s c) {
    const vec3s corners[] = {a, b, c};
    for (uint32_t i = 0; i < 3; i++) {
        assert_true(ARRAY_PUSH(NULL, soup->indices, soup->positions.count));
        assert_true(ARRAY_PUSH(NULL, soup->positions, vec3_to_public(corners[i])));
    }
}

void soup_add_quad(triangle_soup* soup, vec3s a, vec3s b, vec3s c, vec3s d) {
    soup_add_triangle(soup, a, b, c);
    soup_add_triangle(soup, a, c, d);
}

void soup_add_box(triangle_soup* soup, vec3s low, vec3s high) {
    static const uint32_t FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    vec3s corners[8];
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] =
            vec3_of(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    for (uint32_t i = 0; i < 6; i++) {
        const uint32_t* const face = FACES[i];
        soup_add_quad(soup, corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]]);
    }
}

void soup_add_torus(triangle_soup* soup, float radius, float thickness, uint32_t rings,
                    uint32_t sides) {
    for (uint32_t i = 0; i < rings * sides; i++) {
        vec3s corners[4];
        for (uint32_t k = 0; k < 4; k++) {
            const uint32_t ring = i / sides + k / 2;
            const uint32_t side = i % sides + k % 2;
            const double around = 2.0 * GLM_PI * ring / rings;
            const double across = 2.0 * GLM_PI * side / sides;
            const double reach = radius + thickness * cos(across);
            corners[k] = vec3_of((float)(reach * cos(around)), (float)(thickness * sin(across)),
                                 (float)(reach * sin(around)));
        }
        soup_add_quad(soup, corners[0], corners[1], corners[3], corners[2]);
    }
}

void soup_add_wall(triangle_soup* soup, const gpn_vec2* outline, uint32_t count, float depth) {
    for (uint32_t i = 0; i < count; i++) {
        const gpn_vec2 from = outline[i];
        const gpn_vec2 to = outline[(i + 1) % count];
        soup_add_quad(soup, vec3_of(from.x, from.y, 0.0F), vec3_of(to.x, to.y, 0.0F),
                      vec3_of(to.x, to.y, depth), vec3_of(from.x, from.y, depth));
    }
}

void soup_flip(triangle_soup* soup, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        uint32_t* const indices = &soup->indices.items[3 * i];
        const uint32_t second = indices[1];
        indices[1] = indices[2];
        indices[2] = second;
    }
}

void soup_remove(triangle_soup* soup, uint32_t first, uint32_t count) {
    uint32_t* const start = &soup->indices.items[3 * first];
    soup->indices.count -= 3 * count;
    memmove(start, start + 3 * count, (soup->indices.count - 3 * first) * sizeof *start);
}

gpn_mesh_def soup_def(const triangle_soup* soup) {
    return (gpn_mesh_def){.size = sizeof(gpn_mesh_def),
                          .repair = true,
                          .arrays = {.vertex_count = soup->positions.count,
                                     .triangle_count = soup->indices.count / 3,
                                     .positions = soup->positions.items,
                                     .indices = soup->indices.items}};
}

void soup_free(triangle_soup* soup) {
    ARRAY_FREE(NULL, soup->positions);
    ARRAY_FREE(NULL, soup->indices);
}
