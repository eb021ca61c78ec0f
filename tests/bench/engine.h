// What the benchmark asks of a physics engine.
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "bench/scene.h"

typedef struct body_sample {
    gpn_pose pose;
    gpn_vec3 velocity;
} body_sample;

typedef struct bench_engine {
    const char* name;
    void* (*create)(const bench_scene* scene);
    // Only this is timed. `time` is that at the end of the tick.
    void (*tick)(void* world, double time);
    void (*read)(void* world, body_sample* bodies);
    void (*destroy)(void* world);
    // Null where it is not known.
    uint64_t (*bytes_in_use)(void* world);
} bench_engine;

GPN_LINKAGE bench_engine engine_grapnel(gpn_solver solver);
GPN_LINKAGE bench_engine engine_jolt(void);
GPN_LINKAGE bench_engine engine_bullet(void);

#endif
