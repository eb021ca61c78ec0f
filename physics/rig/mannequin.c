// An artist's mannequin in maple, with walnut ball joints. Bone N plays role N. Sizes are metres.
#include "mesh/mesh.h"
#include "rig/avatar.h"
#include "rig/loft.h"

static const gpn_color maple = {190, 116, 52, 255};
static const gpn_color walnut = {44, 19, 9, 255};

// In an A-pose. The right side mirrors the left.
static const gpn_vec3 joints[GPN_ROLE_COUNT] = {
    [GPN_ROLE_HIPS] = {0.0F, 0.95F, 0.0F},
    [GPN_ROLE_SPINE] = {0.0F, 1.05F, 0.0F},
    [GPN_ROLE_CHEST] = {0.0F, 1.2F, 0.0F},
    [GPN_ROLE_HEAD] = {0.0F, 1.545F, 0.0F},
    [GPN_ROLE_LEFT_UPPER_ARM] = {0.19F, 1.415F, -0.005F},
    [GPN_ROLE_LEFT_LOWER_ARM] = {0.365F, 1.19F, -0.005F},
    [GPN_ROLE_LEFT_HAND] = {0.5215F, 0.9885F, -0.005F},
    [GPN_ROLE_LEFT_UPPER_LEG] = {0.092F, 0.91F, 0.0F},
    [GPN_ROLE_LEFT_LOWER_LEG] = {0.102F, 0.495F, 0.0F},
    [GPN_ROLE_LEFT_FOOT] = {0.112F, 0.08F, -0.012F},
};

// Each row: the place along the axis, half the width, half the depth, and the offset forward.
// clang-format off
static const loft_section torso[] = {
    {0.845F, 0.000F, 0.000F,  0.000F}, {0.872F, 0.062F, 0.066F, -0.006F},
    {0.935F, 0.138F, 0.100F, -0.010F}, {1.000F, 0.146F, 0.097F, -0.004F},
    {1.065F, 0.122F, 0.084F,  0.004F}, {1.135F, 0.120F, 0.086F,  0.008F},
    {1.220F, 0.142F, 0.103F,  0.009F}, {1.310F, 0.162F, 0.116F,  0.009F},
    {1.390F, 0.168F, 0.102F,  0.000F}, {1.445F, 0.146F, 0.072F, -0.010F},
    {1.482F, 0.070F, 0.054F, -0.014F}, {1.497F, 0.000F, 0.000F, -0.014F}};
static const loft_section neck[] = {
    {1.440F, 0.000F, 0.000F, -0.014F}, {1.462F, 0.052F, 0.050F, -0.012F},
    {1.500F, 0.042F, 0.044F, -0.008F}, {1.530F, 0.040F, 0.042F, -0.003F},
    {1.565F, 0.042F, 0.044F,  0.000F}, {1.600F, 0.000F, 0.000F,  0.000F}};
static const loft_section head[] = {
    {1.512F, 0.000F, 0.000F,  0.046F}, {1.528F, 0.043F, 0.047F,  0.037F},
    {1.570F, 0.070F, 0.079F,  0.018F}, {1.626F, 0.081F, 0.094F,  0.007F},
    {1.683F, 0.081F, 0.096F,  0.003F}, {1.730F, 0.055F, 0.067F,  0.002F},
    {1.750F, 0.000F, 0.000F,  0.000F}};
static const loft_section nose[] = {
    {1.590F, 0.000F, 0.000F,  0.099F}, {1.598F, 0.014F, 0.017F,  0.098F},
    {1.618F, 0.011F, 0.013F,  0.097F}, {1.650F, 0.000F, 0.000F,  0.099F}};
// Across the face, with depth upwards.
static const loft_section smile[] = {
    {-0.023F, 0.000F, 0.000F, 0.004F}, {-0.017F, 0.004F, 0.002F, 0.002F},
    { 0.000F, 0.005F, 0.003F, 0.000F}, { 0.017F, 0.004F, 0.002F, 0.002F},
    { 0.023F, 0.000F, 0.000F, 0.004F}};
static const loft_section upper_arm[] = {
    {0.020F, 0.000F, 0.000F,  0.000F}, {0.042F, 0.043F, 0.045F,  0.000F},
    {0.125F, 0.045F, 0.049F,  0.002F}, {0.210F, 0.037F, 0.041F,  0.001F},
    {0.260F, 0.030F, 0.032F,  0.000F}, {0.272F, 0.000F, 0.000F,  0.000F}};
static const loft_section lower_arm[] = {
    {0.010F, 0.000F, 0.000F,  0.000F}, {0.026F, 0.032F, 0.034F,  0.000F},
    {0.085F, 0.037F, 0.041F,  0.000F}, {0.175F, 0.026F, 0.031F,  0.000F},
    {0.236F, 0.019F, 0.024F,  0.000F}, {0.246F, 0.000F, 0.000F,  0.000F}};
static const loft_section palm[] = {
    {0.008F, 0.000F, 0.000F,  0.000F}, {0.024F, 0.019F, 0.029F,  0.000F},
    {0.062F, 0.019F, 0.041F,  0.001F}, {0.098F, 0.014F, 0.040F,  0.000F},
    {0.110F, 0.000F, 0.000F,  0.000F}};
static const loft_section upper_leg[] = {
    {0.004F, 0.000F, 0.000F,  0.000F}, {0.044F, 0.066F, 0.072F,  0.002F},
    {0.150F, 0.073F, 0.081F,  0.007F}, {0.285F, 0.058F, 0.065F,  0.006F},
    {0.380F, 0.044F, 0.047F,  0.001F}, {0.397F, 0.000F, 0.000F,  0.000F}};
static const loft_section lower_leg[] = {
    {0.016F, 0.000F, 0.000F,  0.000F}, {0.036F, 0.043F, 0.045F, -0.001F},
    {0.130F, 0.052F, 0.058F, -0.011F}, {0.275F, 0.035F, 0.038F, -0.003F},
    {0.385F, 0.027F, 0.030F,  0.000F}, {0.402F, 0.000F, 0.000F,  0.000F}};
// Along the floor from under the ankle, with depth upwards.
static const loft_section foot[] = {
    {-0.066F, 0.000F, 0.000F, 0.028F}, {-0.050F, 0.027F, 0.029F, 0.029F},
    { 0.010F, 0.035F, 0.036F, 0.036F}, { 0.070F, 0.041F, 0.028F, 0.028F},
    { 0.130F, 0.046F, 0.018F, 0.018F}, { 0.175F, 0.035F, 0.012F, 0.013F},
    { 0.192F, 0.000F, 0.000F, 0.012F}};
// clang-format on

#define SECTIONS(table) .sections = (table), .section_count = COUNT_OF(table)

static vec3s joint_of(gpn_role role) {
    const bool right = role_side(role) < 0.0F;
    const gpn_vec3 joint = joints[right ? role_mirror(role) : role];
    return vec3_of(right ? -joint.x : joint.x, joint.y, joint.z);
}

// At a role's joint, pointing along the limb's bone that starts at the role `from`.
static pose limb_frame(gpn_role role, gpn_role from) {
    const vec3s axis = direction_between(joint_of(from), joint_of(from + 1));
    return (pose){joint_of(role), frame_along(axis, AVATAR_FORWARD)};
}

static void add_face(loft_mesh* mesh, pose upright) {
    loft_add(mesh, &(loft){upright, SECTIONS(nose), .sides = 8, .steps = 2, .color = maple,
                           .bone = GPN_ROLE_HEAD});
    const pose mouth = {vec3_of(0.0F, 1.567F, 0.0925F), frame_along(AVATAR_LEFT, AVATAR_UP)};
    loft_add(mesh, &(loft){mouth, SECTIONS(smile), .sides = 6, .steps = 1, .color = walnut,
                           .bone = GPN_ROLE_HEAD});
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        loft feature = {upright, .sides = 10, .color = walnut, .bone = GPN_ROLE_HEAD};
        feature.frame.position = vec3_of(sign * 0.033F, 1.637F, 0.09F);
        loft_add_ellipsoid(mesh, feature, vec3_of(0.012F, 0.009F, 0.0065F));
        feature.frame.position = vec3_of(sign * 0.079F, 1.622F, 0.0F);
        feature.color = maple;
        feature.sides = 8;
        loft_add_ellipsoid(mesh, feature, vec3_of(0.025F, 0.008F, 0.015F));
    }
}

static void add_trunk(loft_mesh* mesh) {
    const pose upright = {.rotation = frame_along(AVATAR_UP, AVATAR_FORWARD)};
    loft_add(mesh,
             &(loft){upright, SECTIONS(torso), .sides = 24, .steps = 2, .squareness = 0.3F,
                     .color = maple, .bone = GPN_ROLE_HIPS,
                     .blends = {{0.99F, 1.11F, GPN_ROLE_SPINE}, {1.13F, 1.28F, GPN_ROLE_CHEST}}});
    loft_add(mesh, &(loft){upright, SECTIONS(neck), .sides = 14, .steps = 1, .color = walnut,
                           .bone = GPN_ROLE_CHEST, .blends = {{1.49F, 1.57F, GPN_ROLE_HEAD}}});
    loft_add(mesh, &(loft){upright, SECTIONS(head), .sides = 20, .steps = 3, .color = maple,
                           .bone = GPN_ROLE_HEAD});
    add_face(mesh, upright);
}

// Balls hide the ends of the rigid parts at every angle, so a limb never pinches as it twists.
static void add_ball(loft_mesh* mesh, gpn_role role, float radius) {
    const loft ball = {{joint_of(role), frame_along(AVATAR_UP, AVATAR_FORWARD)},
                       .sides = radius > 0.035F ? 14 : 10,
                       .color = walnut,
                       .bone = (uint16_t)role};
    loft_add_ellipsoid(mesh, ball, glms_vec3_broadcast(radius));
}

static void add_long_part(loft_mesh* mesh, gpn_role role, loft shell, float ball_radius) {
    shell.frame = limb_frame(role, role);
    shell.sides = 14;
    shell.steps = 2;
    shell.color = maple;
    shell.bone = (uint16_t)role;
    loft_add(mesh, &shell);
    add_ball(mesh, role, ball_radius);
}

// `start` and `direction` are in the hand's frame.
static void add_finger(loft_mesh* mesh, gpn_role hand, vec3s start, vec3s direction, float length,
                       float radius) {
    const loft_section sections[] = {{0.0F, 0.0F, 0.0F, 0.0F},
                                     {radius, radius, radius, 0.0F},
                                     {length - 0.8F * radius, 0.85F * radius, 0.85F * radius, 0.0F},
                                     {length - 0.2F * radius, 0.5F * radius, 0.5F * radius, 0.0F},
                                     {length, 0.0F, 0.0F, 0.0F}};
    const pose in_hand = {start, frame_along(glms_vec3_normalize(direction), AVATAR_FORWARD)};
    loft_add(mesh, &(loft){pose_compose(limb_frame(hand, hand - 1), in_hand), SECTIONS(sections),
                           .sides = 7, .steps = 1, .color = maple, .bone = (uint16_t)hand});
}

static void add_hand(loft_mesh* mesh, gpn_role hand) {
    add_ball(mesh, hand, 0.024F);
    loft_add(mesh, &(loft){limb_frame(hand, hand - 1), SECTIONS(palm), .sides = 10, .steps = 2,
                           .squareness = 0.5F, .color = maple, .bone = (uint16_t)hand});
    const float inward = -role_side(hand);
    const float lengths[] = {0.074F, 0.092F, 0.099F, 0.091F};
    for (uint32_t finger = 0; finger < COUNT_OF(lengths); finger++) {
        const float across = 0.0195F * ((float)finger - 1.5F);
        add_finger(mesh, hand, vec3_of(0.086F, 0.0F, across),
                   vec3_of(1.0F, 0.16F * inward, 1.2F * across), lengths[finger], 0.0108F);
    }
    add_finger(mesh, hand, vec3_of(0.028F, 0.002F * inward, 0.015F),
               vec3_of(1.0F, 0.35F * inward, 0.75F), 0.095F, 0.0125F);
}

static void add_arm(loft_mesh* mesh, gpn_role role) {
    add_long_part(mesh, role, (loft){SECTIONS(upper_arm)}, 0.053F);
    add_long_part(mesh, role + 1, (loft){SECTIONS(lower_arm)}, 0.034F);
    add_hand(mesh, role + 2);
}

static void add_leg(loft_mesh* mesh, gpn_role role) {
    add_long_part(mesh, role, (loft){SECTIONS(upper_leg)}, 0.069F);
    add_long_part(mesh, role + 1, (loft){SECTIONS(lower_leg)}, 0.047F);
    add_ball(mesh, role + 2, 0.032F);
    const pose sole = {vec3_across(joint_of(role + 2), AVATAR_UP),
                       frame_along(AVATAR_FORWARD, AVATAR_UP)};
    loft_add(mesh, &(loft){sole, SECTIONS(foot), .sides = 12, .steps = 2, .squareness = 0.6F,
                           .color = maple, .bone = (uint16_t)(role + 2)});
}

// Splines overshoot by a fraction of a millimetre, which would otherwise count as height.
static void flatten_soles(loft_mesh* mesh) {
    for (uint32_t vertex = 0; vertex < mesh->positions.count; vertex++) {
        mesh->positions.items[vertex].y = fmaxf(mesh->positions.items[vertex].y, 0.0F);
    }
}

gpn_result avatar_create_mannequin(const gpn_allocator* allocator, const gpn_avatar** avatar) {
    gpn_bone bones[GPN_ROLE_COUNT];
    gpn_avatar_def def = {.size = sizeof def,
                          .bone_count = GPN_ROLE_COUNT,
                          .bones = bones,
                          .allocator = allocator ? *allocator : (gpn_allocator){0}};
    for (gpn_role role = 0; role < GPN_ROLE_COUNT; role++) {
        const vec3s joint = joint_of(role);
        def.role_bones[role] = (int32_t)role;
        bones[role] = (gpn_bone){
            .name = role_name(role),
            .parent = role_parent(role),
            .rest = matrix_to_public(glms_translate_make(joint)),
            .inverse_bind = matrix_to_public(glms_translate_make(glms_vec3_negate(joint)))};
    }
    loft_mesh mesh = {.allocator = &def.allocator};
    add_trunk(&mesh);
    add_arm(&mesh, GPN_ROLE_LEFT_UPPER_ARM);
    add_arm(&mesh, GPN_ROLE_RIGHT_UPPER_ARM);
    add_leg(&mesh, GPN_ROLE_LEFT_UPPER_LEG);
    add_leg(&mesh, GPN_ROLE_RIGHT_UPPER_LEG);
    flatten_soles(&mesh);
    gpn_result result = loft_finish(&mesh, &def.mesh);
    if (result == GPN_OK) {
        result = avatar_create(&def, avatar);
        mesh_release(def.mesh);
    }
    return result;
}
