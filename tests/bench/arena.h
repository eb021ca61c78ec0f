// The arena's uneven floor and its props.
#ifndef BENCH_ARENA_H
#define BENCH_ARENA_H

#include "base/random.h"
#include "bench/scene.h"

void arena_furnish(bench_scene* scene, random_stream* stream);

// Of the floor's triangles.
float arena_height(float x, float z);

#endif
