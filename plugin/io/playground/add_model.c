// Finds a name, a size and a place for a model that a player brings.
#include "io/file.h"
#include "io/playground/playground.h"
#include "io/scene/look.h"

#include <grapnel/grapnel.h>

#include <string.h>

// Sizes in metres. Outside these ranges, a file's units were probably not metres.
static const float LEAST_HEIGHT = 0.5F;
static const float GREATEST_HEIGHT = 2.6F;
static const float USUAL_HEIGHT = 1.75F;
static const float LEAST_PROP_SIZE = 0.03F;
static const float GREATEST_PROP_SIZE = 3.0F;
static const float USUAL_PROP_SIZE = 0.4F;

// A prop that one hand can wield, whatever its volume.
static const float LEAST_PROP_MASS = 0.1F;
static const float GREATEST_PROP_MASS = 15.0F;

// A prop lower than this waits on a stand, so that nobody has to stoop.
static const float STAND_BELOW = 0.6F;
static const float STAND_HEIGHT = 0.75F;

static const float PLAYER_RADIUS = 0.6F;
static const float CLEARANCE = 0.08F;

// A patch of floor.
typedef struct footprint {
    vec3s center;
    float radius;
} footprint;

// A ragdoll may fall any way, but it folds as it does.
static float ragdoll_radius(const gpn_ragdoll_def* ragdoll) {
    const float own = gpn_avatar_get_info(ragdoll->avatar)->height;
    return 0.5F * (ragdoll->height > 0.0F ? ragdoll->height : own);
}

static float distance_to_item(const scene_item* item, vec3s point) {
    if (item->ragdoll.avatar) {
        const gpn_vec3 hips = part_start_position((scene_part){item, GPN_ROLE_HIPS});
        return hypotf(point.x - hips.x, point.z - hips.z) - ragdoll_radius(&item->ragdoll);
    }
    box local = shape_bounds(item->body.shape);
    const mat4s placement = glms_mat4_mul(glms_translate_make(vector_in(item->body.pose.position)),
                                          glms_quat_mat4(rotation_in(item->body.pose.rotation)));
    vec3s bounds[2];
    glms_aabb_transform((vec3s[]){local.low, local.high}, placement, bounds);
    // What stays below y = 0 is ground, not an obstacle.
    if (bounds[1].y < 0.01F) {
        return INFINITY;
    }
    return hypotf(point.x - glm_clamp(point.x, bounds[0].x, bounds[1].x),
                  point.z - glm_clamp(point.z, bounds[0].z, bounds[1].z));
}

static bool is_free(const gpn_scene* scene, footprint patch) {
    for (uint32_t index = 0; index < scene->items.count; index++) {
        if (distance_to_item(scene->items.entries[index], patch.center) <
            patch.radius + CLEARANCE) {
            return false;
        }
    }
    return true;
}

// The nearest free patch in front of the player. The rings widen, so one soon clears everything.
static vec3s find_free_place(const gpn_scene* scene, float radius) {
    enum { STEPS_EACH_WAY = 10 };
    const float widest = glm_rad(50.0F);
    for (int ring = 0;; ring++) {
        const float distance = (PLAYER_RADIUS + radius) * powf(1.05F, (float)ring);
        // From the sides inward, to leave the way to the middle open.
        for (int step = 2 * STEPS_EACH_WAY + 1; step > 0; step--) {
            const int from_middle = step % 2 ? step / 2 : -step / 2;
            const float angle = widest * (float)from_middle / STEPS_EACH_WAY;
            const vec3s center = {{distance * sinf(angle), 0.0F, -distance * cosf(angle)}};
            if (!isfinite(distance) || is_free(scene, (footprint){center, radius})) {
                return center;
            }
        }
    }
}

// Gives `stem`, or else the first of STEM-2, STEM-3 and so on that is not taken.
static const char* unique_name(gpn_scene* scene, const char* stem) {
    const char* name = stem;
    for (int number = 2; name && scene_find_part(scene, name).item; number++) {
        name = scene_format(scene, "%s-%d", stem, number);
    }
    return name;
}

static const char* name_after_file(gpn_scene* scene, const char* path) {
    const char* const file = file_name(path);
    const char* const dot = strrchr(file, '.');
    const size_t length = dot && dot > file ? (size_t)(dot - file) : strlen(file);
    char* const stem = scene_allocate(scene, length + 1);
    for (size_t index = 0; stem && index < length; index++) {
        // The sign is kept for the names of pieces.
        stem[index] = (char)(file[index] == '#' ? '-' : file[index]);
    }
    return unique_name(scene, stem);
}

static gpn_result add_humanoid(gpn_scene* scene, const char* path, const char* name,
                               const gpn_model_info* model) {
    float height = gpn_avatar_get_info(model->avatar)->height;
    if (height < LEAST_HEIGHT || height > GREATEST_HEIGHT) {
        scene_warn(scene, "%s: it is %.3g m tall, so it was scaled to %.3g m", path, height,
                   USUAL_HEIGHT);
        height = USUAL_HEIGHT;
    }
    const vec3s place = find_free_place(
        scene, ragdoll_radius(&(gpn_ragdoll_def){.avatar = model->avatar, .height = height}));
    scene_item* const item = scene_add_ragdoll(scene);
    if (!item) {
        return GPN_ERROR_MEMORY;
    }
    item_use_avatar(item, model);
    item->name = name;
    item->ragdoll.height = height;
    item->ragdoll.mass *= fminf(powf(height / USUAL_HEIGHT, 2.0F), 1.0F);
    // It faces the player.
    item->ragdoll.pose =
        (gpn_pose){{place.x, 0.01F, place.z},
                   rotation_from_degrees(glm_deg(atan2f(-place.x, -place.z)), 0, 0)};
    return GPN_OK;
}

static gpn_result add_stand(gpn_scene* scene, const char* prop_name, vec3s place, vec3s size) {
    const char* const name = unique_name(scene, scene_format(scene, "%s-stand", prop_name));
    const gpn_pose pose = {{place.x, 0.5F * size.y, place.z}, {0, 0, 0, 1}};
    return name && playground_add_block(scene, name, pose, vector_out(size),
                                        material_of(0x8C9096, 0.8F))
               ? GPN_OK
               : GPN_ERROR_MEMORY;
}

static float choose_prop_scale(const gpn_scene* scene, const char* path, const gpn_mesh* mesh) {
    const box bounds = shape_bounds((gpn_shape){.mesh = mesh});
    const float size = glms_vec3_max(glms_vec3_sub(bounds.high, bounds.low));
    if (size <= 0.0F || (size >= LEAST_PROP_SIZE && size <= GREATEST_PROP_SIZE)) {
        return 1.0F;
    }
    scene_warn(scene, "%s: it is %.3g m across, so it was scaled to %.3g m", path, size,
               USUAL_PROP_SIZE);
    return USUAL_PROP_SIZE / size;
}

static gpn_result add_prop(gpn_scene* scene, const char* path, const char* name,
                           const gpn_model_info* model) {
    const float scale = choose_prop_scale(scene, path, model->mesh);
    const gpn_mesh* mesh = NULL;
    gpn_result result = scene_scale_mesh(scene, model->mesh, scale, &mesh);
    if (result != GPN_OK) {
        return gpn_error_set(result, "%s: %s", path, gpn_error_message());
    }
    const box bounds = shape_bounds((gpn_shape){.mesh = mesh});
    const vec3s size = glms_vec3_sub(bounds.high, bounds.low);
    const bool on_stand = size.y < STAND_BELOW && fmaxf(size.x, size.z) < 2 * STAND_BELOW;
    const vec3s stand = {{size.x + 0.1F, on_stand ? STAND_HEIGHT : 0.0F, size.z + 0.1F}};
    const vec3s place = find_free_place(scene, 0.5F * hypotf(stand.x, stand.z));
    result = on_stand ? add_stand(scene, name, place, stand) : GPN_OK;
    scene_item* const item = result == GPN_OK ? scene_add_body(scene) : NULL;
    if (!item) {
        return GPN_ERROR_MEMORY;
    }
    const vec3s middle = glms_vec3_center(bounds.low, bounds.high);
    item->name = name;
    item->body.pose.position =
        (gpn_vec3){place.x - middle.x, stand.y - bounds.low.y, place.z - middle.z};
    item->body.mass =
        glm_clamp(shape_default_mass((gpn_shape){.type = GPN_SHAPE_MESH, .mesh = mesh}),
                  LEAST_PROP_MASS, GREATEST_PROP_MASS);
    item->body.sliceable = gpn_mesh_get_info(mesh)->closed && gpn_mesh_get_info(mesh)->volume > 0;
    if (!item->body.sliceable) {
        scene_warn(scene, "%s: it encloses no volume, so it cannot be cut", path);
    }
    return item_use_prop(scene, item, model, scale);
}

gpn_result gpn_scene_add_model(gpn_scene* scene, const char* path) {
    if (!scene || !path) {
        return scene_fail_null(__func__);
    }
    const gpn_model_info* model = NULL;
    gpn_result result = scene_load_model(scene, path, &model);
    if (result != GPN_OK) {
        return result;
    }
    const uint32_t item_count = scene->items.count;
    const char* const name = name_after_file(scene, path);
    result = !name           ? GPN_ERROR_MEMORY
             : model->avatar ? add_humanoid(scene, path, name, model)
                             : add_prop(scene, path, name, model);
    if (result != GPN_OK) {
        scene->items.count = item_count;
    }
    return result;
}
