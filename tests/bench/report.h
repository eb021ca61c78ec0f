#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "bench/quality.h"

typedef struct bench_result {
    const char* scene;
    const char* engine;
    uint32_t ragdoll_count;
    // Of a tick, in seconds.
    double median;
    double mean;
    double percentile_99;
    double bytes; // Or NaN.
    quality quality;
    const struct bench_result* jolt; // In the same scene, or null.
} bench_result;

void report_table(const bench_result* results, uint32_t count);
void report_json(const bench_result* results, uint32_t count);

#endif
