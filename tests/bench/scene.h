// The benchmark's scenes, described so that every engine gets the same bodies, masses and limits.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include <grapnel/grapnel.h>

#include <stdbool.h>

enum { TICK_HZ = 90, TICK_COUNT = 540 };
static const float FRICTION = 0.6F;
static const float RAGDOLL_MASS = 70.0F;

typedef struct bench_bone {
    const gpn_avatar_part* part;
    gpn_pose pose;
    float mass;
    int32_t parent;         // An index into the scene's bones, or -1.
    gpn_pose joint_in_bone; // With the middle of the twist's range at zero.
    gpn_pose joint_in_parent;
    float half_twist;
    uint32_t skipped_roles; // One bit for each bone of its ragdoll that it passes through.
} bench_bone;

typedef struct bench_ragdoll {
    const gpn_avatar* avatar;
    gpn_pose pose;
} bench_ragdoll;

typedef struct bench_scene {
    const char* name;
    uint32_t ragdoll_count;
    bench_ragdoll* ragdolls;
    bench_bone* bones; // GPN_ROLE_COUNT for each ragdoll.
    int32_t held_bone; // Or -1.
    gpn_vec3 grab_point;
} bench_scene;

// `name` is apart, pile or shaken.
bench_scene scene_create(const char* name, uint32_t ragdoll_count, const gpn_avatar* avatar);
void scene_destroy(bench_scene* scene);

GPN_LINKAGE gpn_vec3 scene_hand_position(const bench_scene* scene, double time);

#endif
