// What the benchmark asks of a physics engine.
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "bench/scene.h"

typedef struct bone_state {
    gpn_pose pose;
    gpn_vec3 velocity;
} bone_state;

typedef struct bench_engine {
    const char* name;
    void* (*create)(const bench_scene* scene);
    // Only this is timed. `time` is that at the end of the tick.
    void (*tick)(void* world, double time);
    void (*read)(void* world, bone_state* bones);
    void (*destroy)(void* world);
} bench_engine;

GPN_LINKAGE bench_engine engine_grapnel(gpn_solver solver);
GPN_LINKAGE bench_engine engine_jolt(void);
GPN_LINKAGE bench_engine engine_bullet(void);

#endif
