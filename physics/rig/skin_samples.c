#include "rig/skin_samples.h"

enum { FINEST_DIVISION = 12, BIN_COUNT = 512 };

// The body with the most weight at a point of a triangle.
static gpn_role role_at(const stance* standing, const uint32_t corners[3], vec3s barycentric) {
    float weights[GPN_ROLE_COUNT] = {0};
    gpn_role best = 0;
    for (int index = 0; index < 12; index++) {
        const gpn_skin_weights* skin = &standing->body->mesh->skin[corners[index / 4]];
        if (skin->weights[index % 4] > 0.0F) {
            const gpn_role role = standing->bone_roles[skin->bones[index % 4]];
            weights[role] += skin->weights[index % 4] * barycentric.raw[index / 4];
            best = weights[role] > weights[best] ? role : best;
        }
    }
    return best;
}

static bool sample_triangle(const stance* standing, uint32_t triangle, float spacing,
                            skin_samples* samples) {
    const figure* body = standing->body;
    const uint32_t* corners = &body->mesh->indices[3 * triangle];
    const mat3s points = {.col = {body->vertices[corners[0]], body->vertices[corners[1]],
                                  body->vertices[corners[2]]}};
    const float area = figure_triangle_area(body, triangle);
    const int divisions = (int)glm_clamp(ceilf(sqrtf(area) / spacing), 1.0F, FINEST_DIVISION);
    // Each cell of a square grid is folded into the triangle, onto the centre of one small
    // triangle of an even subdivision.
    for (int cell = 0; cell < divisions * divisions; cell++) {
        const int row = cell / divisions;
        float u = ((float)row + 1.0F / 3.0F) / (float)divisions;
        float v = ((float)(cell % divisions) + 1.0F / 3.0F) / (float)divisions;
        if (u + v > 1.0F) {
            u = 1.0F - u;
            v = 1.0F - v;
        }
        const vec3s barycentric = vec3_of(1.0F - u - v, u, v);
        const skin_sample sample = {glms_mat3_mulv(points, barycentric),
                                    area / (float)(divisions * divisions),
                                    role_at(standing, corners, barycentric)};
        if (!ARRAY_PUSH(body->allocator, *samples, sample)) {
            return false;
        }
    }
    return true;
}

bool skin_sample_all(const stance* standing, skin_samples* samples) {
    const figure* body = standing->body;
    bool has_soft_skin[GPN_ROLE_COUNT] = {0};
    for (int32_t bone = 0; bone < body->bone_count; bone++) {
        has_soft_skin[standing->bone_roles[bone]] |= body->bones[bone].blended;
    }
    const float spacing = sqrtf(body->area / 15000.0F);
    for (uint32_t triangle = 0; triangle < body->mesh->triangle_count; triangle++) {
        const int32_t bone = figure_main_bone(body, body->mesh->indices[3 * triangle]);
        const gpn_role role = standing->bone_roles[bone];
        const bool carried =
            has_soft_skin[role] && !body->bones[bone].blended && bone != standing->map->bones[role];
        if (!carried && !sample_triangle(standing, triangle, spacing, samples)) {
            return false;
        }
    }
    return true;
}

// The number of bins, from one end, that hold no more than `area`.
static int bins_within(const float* first, int step, float area) {
    int count = 0;
    float sum = *first;
    while (count < BIN_COUNT - 1 && sum <= area) {
        count++;
        sum += first[count * step];
    }
    return count;
}

bool skin_region_shrink(const skin_samples* samples, float trim, skin_region* region) {
    float bins[3][BIN_COUNT] = {0};
    float total = 0.0F;
    const vec3s size = glms_vec3_sub(region->high, region->low);
    for (uint32_t index = 0; index < samples->count; index++) {
        const skin_sample* sample = &samples->items[index];
        if (!(region->role_mask & (1U << sample->role))) {
            continue;
        }
        const vec3s local = pose_unapply(region->frame, sample->position);
        const vec3s place = glms_vec3_div(glms_vec3_sub(local, region->low), size);
        if (glms_vec3_isvalid(place) && glms_vec3_min(place) >= 0.0F &&
            glms_vec3_max(place) < 1.0F) {
            total += sample->area;
            for (int axis = 0; axis < 3; axis++) {
                bins[axis][(int)(place.raw[axis] * BIN_COUNT)] += sample->area;
            }
        }
    }
    for (int axis = 0; total > 0.0F && axis < 3; axis++) {
        const float bin_size = size.raw[axis] / BIN_COUNT;
        region->low.raw[axis] += bin_size * (float)bins_within(bins[axis], 1, trim * total);
        region->high.raw[axis] -=
            bin_size * (float)bins_within(&bins[axis][BIN_COUNT - 1], -1, trim * total);
    }
    return total > 0.0F;
}
