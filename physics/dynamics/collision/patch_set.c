#include "dynamics/collision/patch_set.h"

#include "base/random.h"

// Contacts whose normals are within 2 degrees share a manifold.
static const float MERGE_COSINE = 0.9994F;

// Lower for a contact that matters more: one that overlaps, or closes earlier in the step.
static float lateness(float separation, float reach, bool genuine) {
    return (separation > 0.0F ? separation / reach : separation) + (genuine ? 0.0F : 2.0F);
}

static float patch_lateness(const patch_set* set, uint32_t index) {
    return lateness(set->patches[index].deepest, set->patches[index].reach, set->genuine[index]);
}

// The patch with a normal like this one, a new one, or in the end the one that matters least.
// PAIR_MAX_MANIFOLDS when they all matter more.
static uint32_t find_room(patch_set* set, const contact_patch* found, float found_lateness) {
    uint32_t spare = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        if (glms_vec3_dot(set->patches[i].normal, found->normal) > MERGE_COSINE) {
            return i;
        }
        spare = patch_lateness(set, i) > patch_lateness(set, spare) ? i : spare;
    }
    if (set->count < PAIR_MAX_MANIFOLDS) {
        spare = set->count++;
    } else if (patch_lateness(set, spare) <= found_lateness) {
        return PAIR_MAX_MANIFOLDS;
    }
    patch_start(&set->patches[spare], found->normal, found->reach);
    set->genuine[spare] = false;
    return spare;
}

// Under another normal, a gap is scaled so that it still closes at the same moment.
static float rescaled(float separation, float reach, float new_reach) {
    return separation > 0.0F ? separation * (new_reach / reach) : separation;
}

static void take_normal(contact_patch* patch, const contact_patch* leader) {
    for (uint32_t i = 0; patch->reach != leader->reach && i < patch->count; i++) {
        float* const separation = &patch->points[i].separation;
        *separation = rescaled(*separation, patch->reach, leader->reach);
    }
    patch->deepest = rescaled(patch->deepest, patch->reach, leader->reach);
    patch->normal = leader->normal;
    patch->reach = leader->reach;
}

void patch_set_add(patch_set* set, const contact_patch* found, vec3s shift, bool genuine) {
    const float closed = -glms_vec3_dot(shift, found->normal);
    const float deepest = found->deepest + closed;
    const float found_lateness = lateness(deepest, found->reach, genuine);
    const uint32_t index =
        deepest <= found->reach ? find_room(set, found, found_lateness) : PAIR_MAX_MANIFOLDS;
    if (index == PAIR_MAX_MANIFOLDS) {
        return;
    }
    contact_patch* const patch = &set->patches[index];
    if (patch->count > 0 && found_lateness < patch_lateness(set, index)) {
        take_normal(patch, found);
    }
    set->genuine[index] = set->genuine[index] || genuine;
    const vec3s back = vec3_along(glms_vec3_negate(shift), found->normal, -0.5F * closed);
    for (uint32_t i = 0; i < found->count; i++) {
        const manifold_point point = found->points[i];
        const float separation = rescaled(point.separation + closed, found->reach, patch->reach);
        patch_add(patch, (manifold_point){glms_vec3_add(point.position, back), separation});
    }
}

float patch_set_deepest(const patch_set* set) {
    float deepest = INFINITY;
    for (uint32_t i = 0; i < set->count; i++) {
        deepest = set->genuine[i] ? glm_min(set->patches[i].deepest, deepest) : deepest;
    }
    return deepest;
}

// Named by its rounded normal, a manifold keeps its key while the body slides across triangles.
static uint64_t patch_key(uint64_t pair_key, vec3s normal, const manifold* earlier,
                          uint32_t count) {
    uint64_t key = hash_mix(pair_key);
    for (int axis = 0; axis < 3; axis++) {
        key = hash_mix(key + (uint64_t)(normal.raw[axis] * 4.0F + 4.5F));
    }
    key >>= 2;
    for (uint32_t i = 0; i < count; i++) {
        key += earlier[i].key == key;
    }
    return key;
}

uint32_t patch_set_to_manifolds(patch_set* set, pose frame, uint64_t pair_key,
                                manifold results[PAIR_MAX_MANIFOLDS]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->genuine[i] && set->patches[i].count > 0) {
            patch_to_manifold(&set->patches[i], frame, &results[count]);
            results[count].key = patch_key(pair_key, set->patches[i].normal, results, count);
            count++;
        }
    }
    return count;
}
