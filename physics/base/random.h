// Seeded random numbers and hashing (SplitMix64), the same on every platform.
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct random_stream {
    uint64_t state;
} random_stream;

static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

static inline uint64_t random_next(random_stream* stream) {
    stream->state += 0x9E3779B97F4A7C15U;
    return hash_mix(stream->state);
}

static inline float random_between(random_stream* stream, float low, float high) {
    return low + (high - low) * (float)(random_next(stream) >> 40) * 0x1p-24F;
}

#endif
