#include "rig/loft.h"

#include "base/error.h"
#include "mesh/mesh.h"

enum { MOST_ELLIPSOID_SECTIONS = 17 };

static vec4s section_values(const loft* shell, int32_t index) {
    // Beyond a pole the outline goes on as its own mirror image, which rounds the pole off.
    const int32_t last = (int32_t)shell->section_count - 1;
    const int32_t inside = index < 0 ? 1 : (index > last ? last - 1 : index);
    const float sign = inside == index ? 1.0F : -1.0F;
    const loft_section* section = &shell->sections[inside];
    return (vec4s){
        {section->along, sign * section->half_width, sign * section->half_depth, section->forward}};
}

// On the Catmull-Rom spline through the sections.
static loft_section section_at(const loft* shell, uint32_t ring) {
    const int32_t span = (int32_t)(ring / shell->steps);
    const float t = (float)(ring % shell->steps) / (float)shell->steps;
    const float weights[4] = {t * (-0.5F + t * (1.0F - 0.5F * t)), 1.0F + t * t * (1.5F * t - 2.5F),
                              t * (0.5F + t * (2.0F - 1.5F * t)), t * t * (0.5F * t - 0.5F)};
    vec4s sum = glms_vec4_zero();
    for (int32_t index = 0; index < 4; index++) {
        sum = glms_vec4_muladds(section_values(shell, span - 1 + index), weights[index], sum);
    }
    return (loft_section){sum.x, sum.y, sum.z, sum.w};
}

static gpn_skin_weights skin_at(const loft* shell, float along) {
    gpn_skin_weights skin = {.bones = {shell->bone}, .weights = {1.0F}};
    for (int index = 0; index < 2 && shell->blends[index].to > shell->blends[index].from; index++) {
        const loft_blend* blend = &shell->blends[index];
        skin.bones[index + 1] = blend->bone;
        skin.weights[index + 1] =
            skin.weights[index] * glm_smoothstep(blend->from, blend->to, along);
        skin.weights[index] -= skin.weights[index + 1];
    }
    return skin;
}

static void add_ring(loft_mesh* mesh, const loft* shell, loft_section section, uint32_t sides) {
    for (uint32_t side = 0; side < sides && !mesh->out_of_memory; side++) {
        const float angle = 2.0F * GLM_PIf * (float)side / (float)sides;
        const float sine = sinf(angle);
        const float cosine = cosf(angle);
        const float bulge = 1.0F / sqrtf(1.0F - 2.0F * shell->squareness * glm_pow2(sine * cosine));
        const vec3s local = vec3_of(section.along, -bulge * sine * section.half_width,
                                    section.forward + bulge * cosine * section.half_depth);
        mesh->out_of_memory = !ARRAY_PUSH(mesh->allocator, mesh->positions,
                                          vec3_to_public(pose_apply(shell->frame, local))) ||
                              !ARRAY_PUSH(mesh->allocator, mesh->normals, (gpn_vec3){0}) ||
                              !ARRAY_PUSH(mesh->allocator, mesh->colors, shell->color) ||
                              !ARRAY_PUSH(mesh->allocator, mesh->skin, skin_at(shell, local.x));
    }
}

static void add_triangle(loft_mesh* mesh, uint32_t first, uint32_t second, uint32_t third) {
    if (mesh->out_of_memory || first == second || second == third) {
        return;
    }
    const uint32_t corners[] = {first, second, third};
    const vec3s base = vec3_from_public(mesh->positions.items[first]);
    const vec3s normal =
        glms_vec3_cross(glms_vec3_sub(vec3_from_public(mesh->positions.items[second]), base),
                        glms_vec3_sub(vec3_from_public(mesh->positions.items[third]), base));
    for (int corner = 0; corner < 3; corner++) {
        gpn_vec3* sum = &mesh->normals.items[corners[corner]];
        *sum = vec3_to_public(glms_vec3_add(vec3_from_public(*sum), glms_vec3_normalize(normal)));
        mesh->out_of_memory |= !ARRAY_PUSH(mesh->allocator, mesh->indices, corners[corner]);
    }
}

void loft_add(loft_mesh* mesh, const loft* shell) {
    const uint32_t last = (shell->section_count - 1) * shell->steps;
    uint32_t below = mesh->positions.count;
    uint32_t below_sides = 1;
    add_ring(mesh, shell, shell->sections[0], 1);
    for (uint32_t ring = 1; ring <= last; ring++) {
        const uint32_t above = mesh->positions.count;
        const uint32_t sides = ring < last ? shell->sides : 1;
        add_ring(mesh, shell,
                 ring < last ? section_at(shell, ring) : shell->sections[shell->section_count - 1],
                 sides);
        for (uint32_t side = 0; side < shell->sides; side++) {
            const uint32_t low = below + side % below_sides;
            const uint32_t next_high = above + (side + 1) % sides;
            add_triangle(mesh, low, below + (side + 1) % below_sides, next_high);
            add_triangle(mesh, low, next_high, above + side % sides);
        }
        below = above;
        below_sides = sides;
    }
}

void loft_add_ellipsoid(loft_mesh* mesh, loft shell, vec3s radii) {
    loft_section sections[MOST_ELLIPSOID_SECTIONS];
    const uint32_t half = shell.sides / 2;
    const uint32_t spans = half < MOST_ELLIPSOID_SECTIONS ? half : MOST_ELLIPSOID_SECTIONS - 1;
    for (uint32_t index = 0; index <= spans; index++) {
        const float angle = GLM_PIf * (float)index / (float)spans;
        const float sine = index < spans ? sinf(angle) : 0.0F;
        sections[index] =
            (loft_section){-cosf(angle) * radii.x, sine * radii.y, sine * radii.z, 0.0F};
    }
    shell.sections = sections;
    shell.section_count = spans + 1;
    shell.steps = 1;
    loft_add(mesh, &shell);
}

gpn_result loft_finish(loft_mesh* mesh, const gpn_mesh** result) {
    for (uint32_t vertex = 0; vertex < mesh->normals.count; vertex++) {
        gpn_vec3* normal = &mesh->normals.items[vertex];
        *normal = vec3_to_public(glms_vec3_normalize(vec3_from_public(*normal)));
    }
    const gpn_mesh_def def = {.size = sizeof def,
                              .arrays = {.vertex_count = mesh->positions.count,
                                         .triangle_count = mesh->indices.count / 3,
                                         .positions = mesh->positions.items,
                                         .normals = mesh->normals.items,
                                         .colors = mesh->colors.items,
                                         .skin = mesh->skin.items,
                                         .indices = mesh->indices.items},
                              .allocator = *mesh->allocator};
    const gpn_result status =
        mesh->out_of_memory ? error_out_of_memory() : mesh_create(&def, result);
    ARRAY_FREE(mesh->allocator, mesh->positions);
    ARRAY_FREE(mesh->allocator, mesh->normals);
    ARRAY_FREE(mesh->allocator, mesh->colors);
    ARRAY_FREE(mesh->allocator, mesh->skin);
    ARRAY_FREE(mesh->allocator, mesh->indices);
    return status;
}
