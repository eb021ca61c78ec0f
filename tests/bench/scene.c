#include "bench/scene.h"

#include "base/random.h"
#include "bench/capsule.h"

#include <stdlib.h>
#include <string.h>

// As in the simulation: bones that touch at rest never collide.
static const float REST_CLEARANCE = 0.002F;

static versors turn_about(float x, float y, float z) {
    return quat_turned(glms_quat_identity(), vec3_of(x, y, z));
}

static gpn_pose with_hips_at(const gpn_avatar* avatar, vec3s place, versors rotation) {
    const gpn_vec3 hips = gpn_avatar_get_info(avatar)->parts[GPN_ROLE_HIPS]->rest.position;
    return pose_to_public(
        (pose){glms_vec3_sub(place, quat_rotate(rotation, vec3_from_public(hips))), rotation});
}

static gpn_pose place_apart(const bench_scene* scene, uint32_t index, random_stream* stream) {
    const uint32_t side = (uint32_t)ceil(sqrt(scene->ragdoll_count));
    const uint32_t row = index / side;
    vec3s turn;
    for (uint32_t axis = 0; axis < 3; axis++) {
        turn.raw[axis] = random_between(stream, -1.8F, 1.8F);
    }
    return with_hips_at(scene->ragdolls[index].avatar,
                        vec3_of(3.0F * (float)(index % side), 1.5F, 3.0F * (float)row),
                        turn_about(turn.x, turn.y, turn.z));
}

static gpn_pose place_in_pile(const bench_scene* scene, uint32_t index, random_stream* stream) {
    const versors heading = turn_about(0.0F, random_between(stream, -GLM_PIf, GLM_PIf), 0.0F);
    return with_hips_at(scene->ragdolls[index].avatar,
                        vec3_of(0.0F, 0.28F * (float)(index + 1), 0.0F),
                        glms_quat_mul(heading, turn_about(-GLM_PI_2f, 0.0F, 0.0F)));
}

static bench_bone make_bone(const bench_ragdoll* ragdoll, uint32_t first, gpn_role role) {
    const gpn_avatar_part* const* const parts = gpn_avatar_get_info(ragdoll->avatar)->parts;
    const gpn_avatar_part* const part = parts[role];
    const pose rest = pose_from_public(part->rest);
    bench_bone bone = {.part = part,
                       .pose = pose_to_public(pose_compose(pose_from_public(ragdoll->pose), rest)),
                       .mass = RAGDOLL_MASS * part->mass_fraction,
                       .parent = part->parent < 0 ? -1 : (int32_t)first + part->parent};
    if (part->parent >= 0) {
        const float middle = 0.5F * (part->limits.twist_min + part->limits.twist_max);
        bone.half_twist = part->limits.twist_max - middle;
        bone.joint_in_bone.rotation = quat_to_public(
            glms_quat_mul(quat_from_public(part->joint_in_part), turn_about(-middle, 0.0F, 0.0F)));
        bone.joint_in_parent =
            (gpn_pose){vec3_to_public(pose_unapply(pose_from_public(parts[part->parent]->rest),
                                                   rest.position)),
                       part->joint_in_parent};
    }
    for (gpn_role other = 0; other < GPN_ROLE_COUNT; other++) {
        const bool jointed =
            part->parent == (int32_t)other || parts[other]->parent == (int32_t)role;
        if (jointed ||
            capsules_gap(capsule_of(part, part->rest),
                         capsule_of(parts[other], parts[other]->rest)) < REST_CLEARANCE) {
            bone.skipped_roles |= 1U << other;
        }
    }
    return bone;
}

bench_scene scene_create(const char* name, uint32_t ragdoll_count, const gpn_avatar* avatar) {
    bench_scene scene = {.name = name,
                         .ragdoll_count = ragdoll_count,
                         .ragdolls = calloc(ragdoll_count, sizeof(bench_ragdoll)),
                         .bones = calloc(ragdoll_count, GPN_ROLE_COUNT * sizeof(bench_bone)),
                         .held_bone = strcmp(name, "shaken") == 0 ? GPN_ROLE_RIGHT_HAND : -1};
    if (!scene.ragdolls || !scene.bones) {
        abort();
    }
    random_stream stream = {1};
    for (uint32_t i = 0; i < ragdoll_count; i++) {
        scene.ragdolls[i].avatar = avatar;
        scene.ragdolls[i].pose = strcmp(name, "apart") == 0  ? place_apart(&scene, i, &stream)
                                 : strcmp(name, "pile") == 0 ? place_in_pile(&scene, i, &stream)
                                                             : pose_to_public(pose_identity());
        for (gpn_role role = 0; role < GPN_ROLE_COUNT; role++) {
            scene.bones[i * GPN_ROLE_COUNT + role] =
                make_bone(&scene.ragdolls[i], i * GPN_ROLE_COUNT, role);
        }
    }
    if (scene.held_bone >= 0) {
        const bench_bone* const held = &scene.bones[scene.held_bone];
        scene.grab_point = vec3_to_public(pose_apply(
            pose_from_public(held->pose), vec3_from_public(held->part->shape_pose.position)));
    }
    return scene;
}

void scene_destroy(bench_scene* scene) {
    free(scene->ragdolls);
    free(scene->bones);
}

// Lifts by 1.5 m in 1.5 s, waits, and from 2 s shakes by 0.5 m from peak to peak at 2 Hz.
gpn_vec3 scene_hand_position(const bench_scene* scene, double time) {
    gpn_vec3 position = scene->grab_point;
    position.y += (float)fmin(time, 1.5);
    position.x += (float)(0.25 * sin(4.0 * GLM_PI * fmax(time - 2.0, 0.0)));
    return position;
}
