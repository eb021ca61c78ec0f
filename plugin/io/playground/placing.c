#include "io/playground/placing.h"

#include "io/playground/playground.h"

static const float PLAYER_RADIUS = 0.6F;
static const float CLEARANCE = 0.08F;

float ragdoll_radius(float height) {
    return 0.45F * height;
}

static float distance_to_item(const scene_item* item, vec3s point) {
    if (item->ragdoll.avatar) {
        const gpn_vec3 hips = part_start_pose((scene_part){item, GPN_ROLE_HIPS}).position;
        return hypotf(point.x - hips.x, point.z - hips.z) -
               ragdoll_radius(ragdoll_height(&item->ragdoll));
    }
    const box bounds = box_in_world(item->body.pose, body_bounds(&item->body));
    // What is level with the floor and cannot move is ground, not an obstacle.
    if (bounds.high.y < 0.01F && item->body.motion == GPN_MOTION_STATIC) {
        return INFINITY;
    }
    return hypotf(point.x - glm_clamp(point.x, bounds.low.x, bounds.high.x),
                  point.z - glm_clamp(point.z, bounds.low.z, bounds.high.z));
}

static bool is_free(const gpn_scene* scene, vec3s center, float radius) {
    for (uint32_t index = 0; index < scene->items.count; index++) {
        if (distance_to_item(scene->items.entries[index], center) < radius + CLEARANCE) {
            return false;
        }
    }
    return true;
}

// Searches arcs that widen until one clears everything, each from its middle outward.
vec3s find_free_place(const gpn_scene* scene, float radius) {
    enum { STEPS_EACH_WAY = 12 };
    const float widest = glm_rad(55.0F);
    for (int arc = 0;; arc++) {
        const float distance = (PLAYER_RADIUS + radius) * powf(1.05F, (float)arc);
        for (int step = 1; step <= 2 * STEPS_EACH_WAY + 1; step++) {
            const int from_middle = step % 2 ? -step / 2 : step / 2;
            const float angle = widest * (float)from_middle / STEPS_EACH_WAY;
            const vec3s center = {{distance * sinf(angle), 0.0F, -distance * cosf(angle)}};
            if (!isfinite(distance) || is_free(scene, center, radius)) {
                return center;
            }
        }
    }
}

// The tangent of the tilt that would topple the mesh, which is negative if it topples anyway.
static float steadiness(const gpn_mesh_info* mesh, gpn_quat rotation) {
    enum { DIRECTIONS = 8 };
    const box bounds =
        box_in_world((gpn_pose){.rotation = rotation},
                     (box){vector_in(mesh->bounds_min), vector_in(mesh->bounds_max)});
    const mat3s turn = glms_quat_mat3(rotation_in(rotation));
    const vec3s center = glms_mat3_mulv(turn, vector_in(mesh->center_of_mass));
    const float sole = 0.005F * glms_vec3_distance(bounds.low, bounds.high);
    float least_reach = INFINITY;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const float angle = 2.0F * GLM_PIf * (float)direction / DIRECTIONS;
        const vec3s outward = {{cosf(angle), 0.0F, sinf(angle)}};
        float reach = -INFINITY;
        for (uint32_t index = 0; index < mesh->arrays.vertex_count; index++) {
            const vec3s point = glms_mat3_mulv(turn, vector_in(mesh->arrays.positions[index]));
            if (point.y <= bounds.low.y + sole) {
                reach = fmaxf(reach, glms_vec3_dot(glms_vec3_sub(point, center), outward));
            }
        }
        least_reach = fminf(least_reach, reach);
    }
    return least_reach / fmaxf(center.y - bounds.low.y, sole);
}

gpn_quat find_steady_rotation(const gpn_mesh_info* mesh) {
    // Pitch and roll, in order of preference: Y up, then Z up, then the rest.
    static const float TURNS[][2] = {{0, 0}, {-90, 0}, {90, 0}, {0, 90}, {0, -90}, {180, 0}};
    const float steady_enough = 0.05F;
    gpn_quat best = rotation_from_degrees(0, 0, 0);
    float most = -INFINITY;
    for (uint32_t index = 0; index < COUNT_OF(TURNS) && most < steady_enough; index++) {
        const gpn_quat rotation = rotation_from_degrees(0, TURNS[index][0], TURNS[index][1]);
        const float value = steadiness(mesh, rotation);
        if (value > most) {
            most = value;
            best = rotation;
        }
    }
    return best;
}
