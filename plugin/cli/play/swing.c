#include "cli/play/swing.h"

#include "render/support.h"

#include <grapnel/mesh.h>

static const float raised_height = 0.45F;
static const float follow_through = 0.06F;
static const double stroke_speed = 6;
static const double carrying_speed = 1.8; // Too slow to cut what it meets on the way.
static const double turning_speed = 6;

// In the world.
typedef struct blade {
    vec3s along;
    vec3s flat;
    vec3s sweet_spot;
} blade;

static vec3s facing(vec3s axis, vec3s hint) {
    return glms_vec3_dot(axis, hint) < 0 ? glms_vec3_negate(axis) : axis;
}

static blade find_blade(const gpn_body_state* held, vec3s hand) {
    const gpn_mesh_info* const info = gpn_mesh_get_info(held->mesh);
    vec3s bounds[2] = {to_vec3s(info->bounds_min), to_vec3s(info->bounds_max)};
    const vec3s size = glms_vec3_sub(bounds[1], bounds[0]);
    const uint32_t longest = size.x > fmaxf(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const uint32_t others[2] = {(longest + 1) % 3, (longest + 2) % 3};
    const uint32_t thinnest = others[size.raw[others[1]] < size.raw[others[0]]];

    const mat4s to_world = to_matrix(held->pose);
    const vec3s middle = glms_mat4_mulv3(to_world, glms_aabb_center(bounds), 1);
    // A weapon's origin is usually in its handle. With the origin in the middle, the hand tells.
    const bool off_centre = fabsf(glms_aabb_center(bounds).raw[longest]) > 0.1F * size.raw[longest];
    const vec3s handle = off_centre ? to_vec3s(held->pose.position) : hand;
    const vec3s along = facing(glms_vec3(to_world.col[longest]), glms_vec3_sub(middle, handle));
    return (blade){along, glms_vec3(to_world.col[thinnest]),
                   step_along(middle, along, 0.15F * size.raw[longest])};
}

static swing_key key_at(double seconds, vec3s position, float height, versors rotation) {
    return (swing_key){seconds, to_pose(step_along(position, GLMS_YUP, height), rotation)};
}

void swing_plan(const gpn_body_state* held, gpn_pose hand, vec3s target, vec3s forward,
                swing_key keys[SWING_KEY_COUNT]) {
    const vec3s start = to_vec3s(hand.position);
    const blade edge = find_blade(held, start);
    // Of the two edges, lead with the one that needs the smaller turn.
    const versors from = glms_quat_conjugate(rotation_from_axes(edge.along, edge.flat));
    const vec3s sideways = glms_vec3_cross(forward, GLMS_YUP);
    const versors turns[2] = {
        glms_quat_mul(rotation_from_axes(forward, sideways), from),
        glms_quat_mul(rotation_from_axes(forward, glms_vec3_negate(sideways)), from)};
    const versors turn = turns[fabsf(turns[1].w) > fabsf(turns[0].w)];
    const versors rotation = glms_quat_normalize(glms_quat_mul(turn, to_versors(hand.rotation)));
    const vec3s end =
        glms_vec3_add(target, glms_quat_rotatev(turn, glms_vec3_sub(start, edge.sweet_spot)));

    const float lift = fmaxf(end.y + raised_height - start.y, 0);
    const double angle = 2 * acosf(fminf(fabsf(turn.w), 1));
    const double travel = hypotf(end.x - start.x, end.z - start.z) / carrying_speed;
    keys[0] = key_at(0.02 + lift / carrying_speed, start, lift, to_versors(hand.rotation));
    keys[1] = key_at(fmax(0.1 + angle / turning_speed, travel), end, raised_height, rotation);
    keys[2] = key_at(0.15, end, raised_height, rotation);
    keys[3] =
        key_at((raised_height + follow_through) / stroke_speed, end, -follow_through, rotation);
    keys[4] = key_at(0.12, end, -follow_through, rotation);
    keys[5] = key_at(0.25, end, 0.6F * raised_height, rotation);
}
