// Where everything stands, for a player at the origin who faces -Z.
#include "io/playground/playground.h"

static const prop_place PROPS[] = {
    {"melon", PROP_MELON, {0.04F, TABLE_HEIGHT, -0.82F}, 0, 1},
    {"orange-1", PROP_ORANGE, {0.70F, TABLE_HEIGHT, -1.00F}, 0, 1},
    {"orange-2", PROP_ORANGE, {0.81F, TABLE_HEIGHT, -0.95F}, 70, 1.08F},
    {"orange-3", PROP_ORANGE, {0.79F, TABLE_HEIGHT, -1.08F}, 150, 0.95F},
    {"apple-1", PROP_APPLE, {0.4F, TABLE_HEIGHT, -0.6F}, 0, 1},
    {"apple-2", PROP_APPLE, {0.55F, TABLE_HEIGHT, -1.10F}, 140, 1.06F},
    {"crate-1", PROP_CRATE, {1.36F, 0, -1.0F}, -12, 1.2F},
    {"crate-2", PROP_CRATE, {1.36F, 0.48F, -1.0F}, 14, 0.85F},
    {"crate-3", PROP_CRATE, {1.28F, 0, -0.42F}, -32, 0.8F},
};

gpn_quat rotation_from_degrees(float yaw, float pitch, float roll) {
    const versors tilt =
        glms_quat_mul(glms_quatv(glm_rad(pitch), GLMS_XUP), glms_quatv(glm_rad(roll), GLMS_ZUP));
    return rotation_out(glms_quat_mul(glms_quatv(glm_rad(yaw), GLMS_YUP), tilt));
}

const char* playground_unique_name(gpn_scene* scene, const char* stem) {
    const char* name = stem;
    for (int number = 2; name && scene_find_part(scene, name).item; number++) {
        name = scene_format(scene, "%s-%d", stem, number);
    }
    return name;
}

static gpn_pose place_at(float x, float y, float z, float yaw) {
    return (gpn_pose){{x, y, z}, rotation_from_degrees(yaw, 0, 0)};
}

static gpn_result add_mannequin(gpn_scene* scene, gpn_pose place) {
    scene_item* const item = scene_add_ragdoll(scene);
    if (!item) {
        return GPN_ERROR_MEMORY;
    }
    item->name = "mannequin";
    const gpn_result result = scene_get_mannequin(scene, &item->ragdoll.avatar);
    return result == GPN_OK ? playground_seat(scene, item, "chair", place) : result;
}

static gpn_result furnish(gpn_scene* scene) {
    gpn_result result = playground_add_table(scene, place_at(0.3F, 0, -0.85F, 0));
    if (result == GPN_OK) {
        result = playground_add_sword(scene, place_at(0.72F, TABLE_HEIGHT, -0.6F, 50));
    }
    if (result == GPN_OK) {
        result = playground_add_props(scene, PROPS, COUNT_OF(PROPS));
    }
    if (result == GPN_OK) {
        result = add_mannequin(scene, place_at(-1.0F, 0, -0.8F, 22));
    }
    return result;
}

gpn_result gpn_scene_create_playground(gpn_bool demonstration, const gpn_log* log,
                                       gpn_scene** scene) {
    if (!scene) {
        return scene_fail_null(__func__);
    }
    *scene = scene_create("playground", log);
    gpn_result result = *scene ? furnish(*scene) : GPN_ERROR_MEMORY;
    if (result == GPN_OK && demonstration) {
        result = playground_add_demonstration(*scene);
    }
    if (result != GPN_OK) {
        gpn_scene_destroy(*scene);
        *scene = NULL;
    }
    return result;
}
