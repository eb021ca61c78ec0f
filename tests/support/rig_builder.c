#include "support/rig_builder.h"

#include <stdio.h>

typedef struct builder {
    const rig_style* style;
    test_rig* rig;
    float lift; // Of everything above the legs.
} builder;

static void add_box(test_rig* rig, vec3s from, vec3s to, float radius) {
    static const uint32_t faces[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    const pose frame = {from, frame_along(direction_between(from, to), AVATAR_FORWARD)};
    const uint32_t first = 8 * rig->box_count;
    for (uint32_t corner = 0; corner < 8; corner++) {
        const vec3s local = vec3_of(corner & 1 ? glms_vec3_distance(from, to) : 0.0F,
                                    corner & 2 ? radius : -radius, corner & 4 ? radius : -radius);
        rig->positions[first + corner] = vec3_to_public(pose_apply(frame, local));
        rig->skin[first + corner] =
            (gpn_skin_weights){.bones = {(uint16_t)rig->bone_count}, .weights = {1.0F}};
    }
    for (uint32_t index = 0; index < 36; index++) {
        rig->indices[36 * rig->box_count + index] = first + faces[index];
    }
    rig->box_count++;
}

// A radius of 0 gives a bare bone.
static int32_t add_bone(test_rig* rig, int32_t parent, vec3s from, vec3s to, float radius) {
    if (radius > 0.0F) {
        add_box(rig, from, to, radius);
    }
    const uint32_t index = rig->bone_count++;
    snprintf(rig->names[index], sizeof rig->names[index], "%u", index);
    rig->bones[index] =
        (gpn_bone){rig->names[index], parent, 0, matrix_to_public(glms_translate_make(from)),
                   matrix_to_public(glms_translate_make(glms_vec3_negate(from)))};
    return (int32_t)index;
}

static int32_t give_role(const builder* build, gpn_role role, int32_t bone) {
    static const int name_of_role[GPN_ROLE_COUNT] = {0, 1, 2, 3, 4, 5, 6, 4,
                                                     5, 6, 7, 8, 9, 7, 8, 9};
    const bool right = (role >= GPN_ROLE_RIGHT_UPPER_ARM && role <= GPN_ROLE_RIGHT_HAND) ||
                       role >= GPN_ROLE_RIGHT_UPPER_LEG;
    const char* pattern = build->style->names[name_of_role[role]];
    if (pattern) {
        snprintf(build->rig->names[bone], sizeof build->rig->names[bone], pattern,
                 build->style->sides[right]);
    }
    build->rig->role_bones[role] = bone;
    return bone;
}

// Returns the bone from which the next part hangs.
static int32_t add_long_bone(const builder* build, gpn_role role, int32_t parent, vec3s from,
                             vec3s to, float radius) {
    const bool split = build->style->inline_twist;
    const vec3s middle = split ? glms_vec3_center(from, to) : to;
    const int32_t bone = give_role(build, role, add_bone(build->rig, parent, from, middle, radius));
    return split ? add_bone(build->rig, bone, middle, to, radius) : bone;
}

static int32_t add_helpers(test_rig* rig, int32_t parent, vec3s elbow) {
    const vec3s aside = vec3_along(elbow, AVATAR_UP, 0.03F);
    const mat4s turn = glms_rotate_make(GLM_PI_2f, AVATAR_UP);
    const mat4s turns[] = {glms_mat4_identity(), turn, glms_scale_uni(turn, 2.0F)};
    for (int index = 0; index < 3; index++) {
        parent = add_bone(rig, parent, aside, aside, 0.0F);
        rig->bones[parent].rest =
            matrix_to_public(glms_mat4_mul(glms_translate_make(aside), turns[index]));
    }
    return parent;
}

static void add_arm(const builder* build, gpn_role role, int32_t parent, float side) {
    const rig_style* style = build->style;
    const vec3s out = vec3_of(side * cosf(style->arm_drop), -sinf(style->arm_drop), 0.0F);
    const vec3s onward = vec3_along(glms_vec3_scale(out, cosf(style->elbow_bend)), AVATAR_FORWARD,
                                    sinf(style->elbow_bend));
    const vec3s shoulder = vec3_of(side * 0.2F, 1.45F + build->lift, 0.0F);
    const vec3s elbow = vec3_along(shoulder, out, 0.29F);
    const vec3s wrist = vec3_along(elbow, onward, 0.26F);
    const vec3s knuckles = vec3_along(wrist, onward, style->full ? 0.09F : 0.17F);
    if (style->full) {
        parent =
            add_bone(build->rig, parent, vec3_of(side * 0.03F, shoulder.y, 0.0F), shoulder, 0.04F);
    }
    parent = add_long_bone(build, role, parent, shoulder, elbow, 0.045F);
    if (style->helpers && side > 0.0F) {
        parent = add_helpers(build->rig, parent, elbow);
    }
    parent = add_long_bone(build, role + 1, parent, elbow, wrist, 0.035F);
    const int32_t hand =
        give_role(build, role + 2, add_bone(build->rig, parent, wrist, knuckles, 0.03F));
    for (int index = 0; style->full && index < 12; index++) {
        const int finger = index / 3;
        const vec3s base = vec3_along(knuckles, AVATAR_FORWARD, 0.02F * ((float)finger - 1.5F));
        const vec3s from = vec3_along(base, onward, 0.03F * (float)(index % 3));
        parent = add_bone(build->rig, index % 3 ? parent : hand, from,
                          vec3_along(from, onward, 0.03F), 0.009F);
    }
}

static void add_leg(const builder* build, gpn_role role, int32_t parent, float side) {
    const rig_style* style = build->style;
    test_rig* rig = build->rig;
    const vec3s hip = vec3_of(side * 0.1F, 0.92F + build->lift, 0.0F);
    const vec3s ankle = vec3_of(hip.x, 0.08F, 0.0F);
    const vec3s knee = glms_vec3_center(hip, ankle);
    const vec3s ball = vec3_of(hip.x, 0.04F, style->full ? 0.12F : 0.19F);
    if (style->side_twist && side > 0.0F) {
        rig->side_twist_bone = add_bone(rig, parent, hip, glms_vec3_center(hip, knee), 0.071F);
    }
    if (!style->no_left_thigh || side < 0.0F) {
        parent = add_long_bone(build, role, parent, hip, knee, 0.07F);
    }
    parent = add_long_bone(build, role + 1, parent, knee, ankle, 0.05F);
    add_box(rig, vec3_of(hip.x, 0.04F, -0.06F), ball, 0.04F);
    const int32_t foot = give_role(
        build, role + 2, add_bone(rig, style->loose_feet ? 0 : parent, ankle, ball, 0.0F));
    if (style->full) {
        add_bone(rig, foot, ball, vec3_of(hip.x, 0.04F, 0.19F), 0.04F);
    }
}

static void add_strand(test_rig* rig, int32_t parent, vec3s from, vec3s step) {
    for (int link = 0; link < 4; link++) {
        parent = add_bone(rig, parent, from, glms_vec3_add(from, step), 0.05F);
        from = glms_vec3_add(from, step);
    }
}

static int32_t add_upright(const builder* build, int32_t parent, float from, float to,
                           float radius) {
    return add_bone(build->rig, parent, vec3_of(0.0F, from + build->lift, 0.0F),
                    vec3_of(0.0F, to + build->lift, 0.0F), radius);
}

void rig_build(const rig_style* style, test_rig* rig) {
    *rig = (test_rig){0};
    const builder build = {style, rig, 0.84F * style->leg_stretch};
    const int32_t root = add_bone(rig, -1, glms_vec3_zero(), glms_vec3_zero(), 0.0F);
    const int32_t hips =
        give_role(&build, GPN_ROLE_HIPS, add_upright(&build, root, 0.94F, 1.05F, 0.13F));
    const int32_t spine =
        give_role(&build, GPN_ROLE_SPINE,
                  add_upright(&build, hips, 1.05F, style->no_chest ? 1.5F : 1.22F, 0.12F));
    int32_t chest = rig->role_bones[GPN_ROLE_CHEST] = spine;
    if (!style->no_chest) {
        chest = give_role(&build, GPN_ROLE_CHEST, add_upright(&build, spine, 1.22F, 1.5F, 0.13F));
    }
    const int32_t neck = style->full ? add_upright(&build, chest, 1.5F, 1.57F, 0.05F) : chest;
    const int32_t head =
        give_role(&build, GPN_ROLE_HEAD, add_upright(&build, neck, 1.57F, 1.8F, 0.09F));
    add_arm(&build, GPN_ROLE_LEFT_UPPER_ARM, style->loose_limbs ? root : chest, 1.0F);
    add_arm(&build, GPN_ROLE_RIGHT_UPPER_ARM, style->loose_limbs ? root : chest, -1.0F);
    const int32_t pelvis = style->legs_on_spine ? spine : hips;
    add_leg(&build, GPN_ROLE_LEFT_UPPER_LEG, style->loose_limbs ? root : pelvis, 1.0F);
    add_leg(&build, GPN_ROLE_RIGHT_UPPER_LEG, style->loose_limbs ? root : pelvis, -1.0F);
    if (style->pigtails) {
        const float level = 1.72F + build.lift;
        add_strand(rig, head, vec3_of(0.14F, level, -0.1F), vec3_of(0.04F, -0.24F, -0.03F));
        add_strand(rig, head, vec3_of(-0.14F, level, -0.1F), vec3_of(-0.04F, -0.24F, -0.03F));
        add_strand(rig, hips, vec3_of(0.0F, level - 0.75F, -0.13F), vec3_of(0.0F, -0.05F, -0.2F));
    }
}

void bones_transform(gpn_bone* bones, uint32_t count, mat4s transform) {
    for (uint32_t index = 0; index < count; index++) {
        bones[index].rest =
            matrix_to_public(glms_mat4_mul(transform, matrix_from_public(&bones[index].rest)));
    }
}

gpn_mesh_def rig_mesh_def(const test_rig* rig) {
    return (gpn_mesh_def){.size = sizeof(gpn_mesh_def),
                          .arrays = {.vertex_count = 8 * rig->box_count,
                                     .triangle_count = 12 * rig->box_count,
                                     .positions = rig->positions,
                                     .skin = rig->skin,
                                     .indices = rig->indices}};
}

gpn_avatar_def rig_avatar_def(const gpn_bone* bones, uint32_t count, const gpn_mesh* mesh) {
    gpn_avatar_def def = {.size = sizeof def, .bone_count = count, .bones = bones, .mesh = mesh};
    memset(def.role_bones, 0xFF, sizeof def.role_bones);
    return def;
}
