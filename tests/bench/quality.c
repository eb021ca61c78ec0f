#include "bench/quality.h"

#include "base/random.h"
#include "bench/arena.h"
#include "support/capsule.h"

#include <stdlib.h>
#include <string.h>

// Engines draw the cone's ellipse in angles or in sines of half angles. The wider one counts.
static float cone_angle(float y, float z, gpn_joint_limits limits) {
    const float in_angles = 1.0F / hypotf(y / limits.swing_y, z / limits.swing_z);
    const float in_sines =
        1.0F / hypotf(y / sinf(0.5F * limits.swing_y), z / sinf(0.5F * limits.swing_z));
    return fmaxf(in_angles, 2.0F * asinf(fminf(in_sines, 1.0F)));
}

static float overshoot_of(const bench_bone* bone, versors turn) {
    const float twist = 2.0F * atan2f(fabsf(turn.x), fabsf(turn.w));
    const float swing = 2.0F * atan2f(hypotf(turn.y, turn.z), hypotf(turn.x, turn.w));
    const float y = turn.w * turn.y - turn.x * turn.z;
    const float z = turn.w * turn.z + turn.x * turn.y;
    const float length = hypotf(y, z);
    const float allowed = bone->part.joint == GPN_JOINT_SPHERICAL && length > 0.0F
                              ? cone_angle(y / length, z / length, bone->part.limits)
                              : 0.0F;
    return fmaxf(twist - bone->half_twist, swing - allowed);
}

static void observe_joint(quality* self, const bench_bone* bone, gpn_pose child, gpn_pose parent) {
    const pose apart = pose_relative(
        pose_compose(pose_from_public(parent), pose_from_public(bone->joint_in_parent)),
        pose_compose(pose_from_public(child), pose_from_public(bone->joint_in_bone)));
    self->gap = fmaxf(self->gap, glms_vec3_norm(apart.position));
    self->overshoot = fmaxf(self->overshoot, overshoot_of(bone, apart.rotation));
}

static float deepest_between(const bench_scene* scene, const capsule* capsules, uint32_t first,
                             uint32_t second) {
    float depth = 0.0F;
    for (uint32_t i = first; i < first + GPN_ROLE_COUNT; i++) {
        for (uint32_t role = 0; role < GPN_ROLE_COUNT; role++) {
            const bool skipped = first == second &&
                                 (first + role >= i || scene->bones[i].skipped_roles >> role & 1U);
            const capsule other = capsules[second + role];
            if (!skipped && glms_vec3_distance2(capsules[i].start, other.start) < 1.0F) {
                depth = fmaxf(depth, -capsules_gap(capsules[i], other));
            }
        }
    }
    return depth;
}

static float depth_in_terrain(const bench_prop* prop, gpn_pose placement) {
    float depth = 0.0F;
    for (uint32_t i = 0; i < prop->corner_count; i++) {
        const vec3s corner =
            pose_apply(pose_from_public(placement), vec3_from_public(prop->corners[i]));
        depth = fmaxf(depth, arena_height(corner.x, corner.z) - corner.y);
    }
    return depth;
}

// Of bones in each other and in a flat floor, and of props in the terrain.
static float deepest_overlap(const bench_scene* scene, const body_sample* bodies) {
    const uint32_t count = scene->bone_count;
    capsule* const capsules = bench_allocate(count, sizeof *capsules);
    float depth = 0.0F;
    for (uint32_t i = 0; i < count; i++) {
        capsules[i] = capsule_of(&scene->bones[i].part, bodies[i].pose);
        depth = fmaxf(depth, -capsule_height(capsules[i]));
    }
    for (uint32_t i = 0; i < scene->prop_count; i++) {
        depth = fmaxf(depth, depth_in_terrain(&scene->props[i], bodies[count + i].pose));
    }
    for (uint32_t first = 0; first < count; first += GPN_ROLE_COUNT) {
        for (uint32_t second = first; second < count; second += GPN_ROLE_COUNT) {
            if (glms_vec3_distance(capsules[first].start, capsules[second].start) < 2.5F) {
                depth = fmaxf(depth, deepest_between(scene, capsules, first, second));
            }
        }
    }
    free(capsules);
    return depth;
}

void quality_observe(quality* self, const bench_scene* scene, const body_sample* bodies,
                     uint32_t tick) {
    const bool at_rest = tick > TICK_COUNT - TICK_HZ / 2 && scene->held_bone < 0;
    if (scene->held_bone >= 0) {
        self->depth_at_rest = self->speed_at_rest = NAN;
    }
    for (uint32_t i = 0; i < scene->bone_count + scene->prop_count; i++) {
        if (i < scene->bone_count && scene->bones[i].parent >= 0) {
            observe_joint(self, &scene->bones[i], bodies[i].pose,
                          bodies[scene->bones[i].parent].pose);
        }
        if (at_rest) {
            self->speed_at_rest =
                fmaxf(self->speed_at_rest, glms_vec3_norm(vec3_from_public(bodies[i].velocity)));
        }
        uint32_t words[sizeof(gpn_pose) / sizeof(uint32_t)];
        memcpy(words, &bodies[i].pose, sizeof words);
        for (size_t word = 0; word < sizeof words / sizeof *words; word++) {
            self->hash = hash_mix(self->hash + words[word]);
        }
    }
    // Testing every pair takes longer than a tick does, so the fall is sampled.
    if (at_rest || tick % 3 == 0) {
        const float depth = deepest_overlap(scene, bodies);
        self->depth = fmaxf(self->depth, depth);
        self->depth_at_rest = at_rest ? fmaxf(self->depth_at_rest, depth) : self->depth_at_rest;
    }
}
