// The trunk's names vary too much to trust, so it is read from the bones between the limbs.
#include "rig/humanoid.h"

// A bone's place along the torso: 0 at the hip joints, 1 at the shoulders.
static float level(const figure* body, const bone_map* map, vec3s point) {
    const vec3s torso = map_torso(body, map);
    const vec3s offset = glms_vec3_sub(point, map_middle(body, map, GPN_ROLE_LEFT_UPPER_LEG));
    return glms_vec3_dot(offset, torso) / fmaxf(glms_vec3_norm2(torso), 1e-20F);
}

static float bone_level(const figure* body, const bone_map* map, int32_t bone) {
    return level(body, map, body->bones[bone].joint);
}

static int32_t pair_root(const figure* body, const bone_map* map, gpn_role left) {
    return figure_common_ancestor(body, map->bones[left], map->bones[role_mirror(left)]);
}

// The child with the most skin among those that rise from `bone` and hold no arm.
static int32_t next_towards_head(const figure* body, const bone_map* map, int32_t bone) {
    int32_t best = -1;
    for (int32_t child = body->bones[bone].first_child; child >= 0;
         child = body->bones[child].next_sibling) {
        const figure_bone* candidate = &body->bones[child];
        const float rise = bone_level(body, map, child) - bone_level(body, map, bone);
        const vec3s aside = glms_vec3_sub(candidate->joint, body->bones[bone].joint);
        const float lateral = fabsf(glms_vec3_dot(aside, humanoid_left(body, map)));
        const bool holds_arm = figure_is_within(body, map->bones[GPN_ROLE_LEFT_UPPER_ARM], child) ||
                               figure_is_within(body, map->bones[GPN_ROLE_RIGHT_UPPER_ARM], child);
        if (!holds_arm && rise > -0.01F && lateral < 0.05F * glms_vec3_norm(map_torso(body, map)) &&
            level(body, map, candidate->branch_centroid) > 0.4F &&
            candidate->branch_area > (best < 0 ? 0.0F : body->bones[best].branch_area)) {
            best = child;
        }
    }
    return best;
}

static int32_t find_hips(const figure* body, const bone_map* map) {
    const int32_t hips = figure_common_ancestor(body, pair_root(body, map, GPN_ROLE_LEFT_UPPER_LEG),
                                                pair_root(body, map, GPN_ROLE_LEFT_UPPER_ARM));
    const int32_t parent = hips < 0 ? -1 : body->bones[hips].parent;
    // Some rigs hang the thighs from the first spine bone, above the pelvis.
    if (parent >= 0 && body->bones[parent].area > 0.0F &&
        fabsf(bone_level(body, map, parent)) < bone_level(body, map, hips) - 0.05F) {
        return parent;
    }
    // Others hang every limb from a bare root, and the pelvis beside them.
    const int32_t child =
        hips < 0 || body->bones[hips].area > 0.0F ? -1 : next_towards_head(body, map, hips);
    return child >= 0 && fabsf(bone_level(body, map, child)) < 0.15F &&
                   bone_level(body, map, hips) < -0.5F
               ? child
               : hips;
}

static int32_t find_head(const figure* body, const bone_map* map, int32_t shoulders) {
    int32_t bone = next_towards_head(body, map, shoulders);
    while (bone >= 0 && bone_level(body, map, bone) < 0.8F &&
           next_towards_head(body, map, bone) >= 0) {
        bone = next_towards_head(body, map, bone);
    }
    // A neck bone moves little of the skin above it. Most rigs have one, so the first bone is
    // taken for a neck more readily than the later ones.
    float neck_share = 0.4F;
    while (bone >= 0) {
        const figure_bone* here = &body->bones[bone];
        const int32_t next = next_towards_head(body, map, bone);
        if (next < 0 || here->area > neck_share * here->branch_area ||
            body->bones[next].branch_area < 0.5F * here->branch_area) {
            break;
        }
        neck_share = here->area > 0.0F ? 0.15F : neck_share;
        bone = next;
    }
    return bone;
}

// The highest bone that carries `top` and is not a neck.
static int32_t find_chest(const figure* body, const bone_map* map, int32_t top) {
    const int32_t hips = map->bones[GPN_ROLE_HIPS];
    int32_t chest = top;
    while (bone_level(body, map, chest) > 1.05F || chest == map->bones[GPN_ROLE_HEAD]) {
        const int32_t parent = body->bones[chest].parent;
        if (parent < 0 || parent == hips) {
            break;
        }
        chest = parent;
    }
    return chest == hips ? -1 : chest;
}

// The lowest bone that carries the chest and is not below the hips; else the chest itself.
static int32_t find_spine(const figure* body, const bone_map* map) {
    const int32_t hips = map->bones[GPN_ROLE_HIPS];
    const float lowest = fminf(fmaxf(bone_level(body, map, hips), -0.05F), 0.1F) - 0.05F;
    int32_t spine = map->bones[GPN_ROLE_CHEST];
    for (int32_t bone = body->bones[spine].parent; bone >= 0 && !figure_is_within(body, hips, bone);
         bone = body->bones[bone].parent) {
        const bool helper = body->bones[bone].area <= 0.0F && body->bones[spine].area > 0.0F;
        const bool first = spine == map->bones[GPN_ROLE_CHEST];
        if (bone_level(body, map, bone) >= lowest && (first || !helper)) {
            spine = bone;
        }
    }
    return spine;
}

void map_trunk(const figure* body, bone_map* map) {
    int32_t* bones = map->bones;
    if (bones[GPN_ROLE_HIPS] < 0) {
        bones[GPN_ROLE_HIPS] = find_hips(body, map);
    }
    int32_t shoulders = pair_root(body, map, GPN_ROLE_LEFT_UPPER_ARM);
    if (bones[GPN_ROLE_HEAD] < 0 && shoulders >= 0) {
        bones[GPN_ROLE_HEAD] = find_head(body, map, shoulders);
    }
    if (bones[GPN_ROLE_HIPS] < 0 || bones[GPN_ROLE_HEAD] < 0) {
        return;
    }
    // Where the arms hang from the root, the head still stands on the spine.
    if (figure_is_within(body, bones[GPN_ROLE_HIPS], shoulders)) {
        shoulders = bones[GPN_ROLE_HEAD];
    }
    if (bones[GPN_ROLE_CHEST] < 0) {
        bones[GPN_ROLE_CHEST] = find_chest(body, map, shoulders);
    }
    if (bones[GPN_ROLE_SPINE] < 0 && bones[GPN_ROLE_CHEST] >= 0) {
        bones[GPN_ROLE_SPINE] = find_spine(body, map);
    }
}
