// Tries each likely pair of legs with each likely pair of arms, and keeps the most human whole.
#include "rig/humanoid.h"
#include "rig/limb_search.h"

static vec3s pair_span(const figure* body, const limb_pair* pair) {
    return glms_vec3_sub(body->bones[pair->bones[0][0]].joint,
                         body->bones[pair->bones[1][0]].joint);
}

static bone_map join_limbs(const figure* body, const limb_pair* arms, const limb_pair* legs,
                           const bone_map* given) {
    bone_map map;
    const int arm_side = glms_vec3_dot(pair_span(body, arms), pair_span(body, legs)) < 0.0F;
    for (gpn_role role = 0; role < GPN_ROLE_LEFT_UPPER_ARM; role++) {
        map.bones[role] = -1;
    }
    for (int part = 0; part < 3; part++) {
        map.bones[GPN_ROLE_LEFT_UPPER_ARM + part] = arms->bones[arm_side][part];
        map.bones[GPN_ROLE_RIGHT_UPPER_ARM + part] = arms->bones[1 - arm_side][part];
        map.bones[GPN_ROLE_LEFT_UPPER_LEG + part] = legs->bones[0][part];
        map.bones[GPN_ROLE_RIGHT_UPPER_LEG + part] = legs->bones[1][part];
    }
    // The toes tell front from back, unless a given bone tells left from right.
    float agreement = humanoid_toe_lead(body, &map);
    for (gpn_role role = GPN_ROLE_LEFT_UPPER_ARM; role < GPN_ROLE_COUNT; role++) {
        const int32_t found = given->bones[role] < 0 ? -1 : map_role_of(&map, given->bones[role]);
        agreement += found < 0 ? 0.0F : role_side(role) * role_side((gpn_role)found);
    }
    if (agreement < 0.0F) {
        map_swap_sides(&map);
    }
    for (gpn_role role = 0; role < GPN_ROLE_COUNT; role++) {
        map.bones[role] = given->bones[role] < 0 ? map.bones[role] : given->bones[role];
    }
    map_trunk(body, &map);
    return map;
}

static float whole_cost(const figure* body, const bone_map* map) {
    const float torso = glms_vec3_norm(map_torso(body, map));
    const vec3s hips = map_middle(body, map, GPN_ROLE_LEFT_UPPER_LEG);
    const float neck = glms_vec3_distance(hips, map_joint(body, map, GPN_ROLE_HEAD));
    const float head_area = body->bones[map->bones[GPN_ROLE_HEAD]].branch_area;
    // A pair of pigtails can pass for arms, but leaves next to no skin for a head.
    return ratio_cost(humanoid_limb_length(body, map, GPN_ROLE_LEFT_UPPER_LEG), 1.65F * torso) +
           ratio_cost(humanoid_limb_length(body, map, GPN_ROLE_LEFT_UPPER_ARM), 1.05F * torso) +
           4.0F * ratio_cost(neck, 1.25F * torso) +
           ratio_cost(fminf(head_area, 0.06F * body->area), 0.06F * body->area);
}

const char* map_by_shape(const figure* body, bone_map* map) {
    limb_pair arms[MOST_LIMB_PAIRS];
    limb_pair legs[MOST_LIMB_PAIRS];
    const uint32_t arm_count = find_limb_pairs(body, LIMB_ARM, arms);
    const uint32_t leg_count = find_limb_pairs(body, LIMB_LEG, legs);
    const bone_map given = *map;
    const char* first_fault = NULL;
    float best = INFINITY;
    for (uint32_t index = 0; index < arm_count * leg_count; index++) {
        const limb_pair* arm_pair = &arms[index / leg_count];
        const limb_pair* leg_pair = &legs[index % leg_count];
        const bone_map candidate = join_limbs(body, arm_pair, leg_pair, &given);
        if (arm_pair->bones[0][2] == leg_pair->bones[0][2] ||
            map_first_gap(&candidate) < GPN_ROLE_COUNT) {
            continue;
        }
        const char* fault = humanoid_fault(body, &candidate);
        first_fault = first_fault ? first_fault : fault;
        const float cost = arm_pair->cost + leg_pair->cost + whole_cost(body, &candidate);
        if (!fault && cost < best) {
            best = cost;
            *map = candidate;
        }
    }
    if (isfinite(best)) {
        return NULL;
    }
    return first_fault ? first_fault : "it has no spine that joins two legs to two arms and a head";
}
