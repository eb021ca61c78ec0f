#include "rig/role.h"

#include <stddef.h>

typedef struct role_facts {
    const char* name;
    int32_t parent;
    gpn_role mirror;
    float mass_fraction;
} role_facts;

const gpn_role limb_roles[LIMB_COUNT] = {GPN_ROLE_LEFT_UPPER_ARM, GPN_ROLE_RIGHT_UPPER_ARM,
                                         GPN_ROLE_LEFT_UPPER_LEG, GPN_ROLE_RIGHT_UPPER_LEG};

// Masses are Dempster's, as given in Winter, "Biomechanics and Motor Control of Human Movement".
static const role_facts roles[GPN_ROLE_COUNT] = {
    {"hips", -1, GPN_ROLE_HIPS, 0.142F},
    {"spine", GPN_ROLE_HIPS, GPN_ROLE_SPINE, 0.139F},
    {"chest", GPN_ROLE_SPINE, GPN_ROLE_CHEST, 0.216F},
    {"head", GPN_ROLE_CHEST, GPN_ROLE_HEAD, 0.081F},
    {"left_upper_arm", GPN_ROLE_CHEST, GPN_ROLE_RIGHT_UPPER_ARM, 0.028F},
    {"left_lower_arm", GPN_ROLE_LEFT_UPPER_ARM, GPN_ROLE_RIGHT_LOWER_ARM, 0.016F},
    {"left_hand", GPN_ROLE_LEFT_LOWER_ARM, GPN_ROLE_RIGHT_HAND, 0.006F},
    {"right_upper_arm", GPN_ROLE_CHEST, GPN_ROLE_LEFT_UPPER_ARM, 0.028F},
    {"right_lower_arm", GPN_ROLE_RIGHT_UPPER_ARM, GPN_ROLE_LEFT_LOWER_ARM, 0.016F},
    {"right_hand", GPN_ROLE_RIGHT_LOWER_ARM, GPN_ROLE_LEFT_HAND, 0.006F},
    {"left_upper_leg", GPN_ROLE_HIPS, GPN_ROLE_RIGHT_UPPER_LEG, 0.1F},
    {"left_lower_leg", GPN_ROLE_LEFT_UPPER_LEG, GPN_ROLE_RIGHT_LOWER_LEG, 0.0465F},
    {"left_foot", GPN_ROLE_LEFT_LOWER_LEG, GPN_ROLE_RIGHT_FOOT, 0.0145F},
    {"right_upper_leg", GPN_ROLE_HIPS, GPN_ROLE_LEFT_UPPER_LEG, 0.1F},
    {"right_lower_leg", GPN_ROLE_RIGHT_UPPER_LEG, GPN_ROLE_LEFT_LOWER_LEG, 0.0465F},
    {"right_foot", GPN_ROLE_RIGHT_LOWER_LEG, GPN_ROLE_LEFT_FOOT, 0.0145F},
};

const char* role_name(gpn_role role) {
    return role < GPN_ROLE_COUNT ? roles[role].name : NULL;
}

int32_t role_parent(gpn_role role) {
    return roles[role].parent;
}

gpn_role role_mirror(gpn_role role) {
    return roles[role].mirror;
}

float role_side(gpn_role role) {
    const gpn_role mirror = role_mirror(role);
    if (mirror == role) {
        return 0.0F;
    }
    return role < mirror ? 1.0F : -1.0F;
}

bool role_is_limb_end(gpn_role role) {
    return role >= GPN_ROLE_LEFT_UPPER_ARM && (role - GPN_ROLE_LEFT_UPPER_ARM) % 3 == 2;
}

float role_mass_fraction(gpn_role role) {
    return roles[role].mass_fraction;
}
