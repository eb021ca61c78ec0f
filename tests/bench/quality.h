// How well an engine keeps joints, limits and surfaces, measured from its poses alone.
#ifndef BENCH_QUALITY_H
#define BENCH_QUALITY_H

#include "bench/engine.h"

// Each is the worst seen. "At rest" is the last half second, and NaN while a hand shakes.
typedef struct quality {
    float gap;
    float overshoot;
    float depth;
    float depth_at_rest;
    float speed_at_rest;
    uint64_t hash; // Of every pose of every tick.
} quality;

void quality_observe(quality* self, const bench_scene* scene, const body_sample* bodies,
                     uint32_t tick);

#endif
