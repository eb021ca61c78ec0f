// Several floats at once, one in each lane. The compiler's vector extensions turn the arithmetic
// into SSE or NEON. No operation mixes lanes, so a result never depends on its neighbours.
#ifndef DYNAMICS_WIDE_WIDE_H
#define DYNAMICS_WIDE_WIDE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// Left to itself, the compiler passes these large values through memory.
#define WIDE_INLINE static inline __attribute__((always_inline))

// Marks a busy function. On x86-64 it is also compiled for AVX, and the loader picks the version.
// The lanes and the results are the same, but three-operand instructions spare many copies. The
// sanitizers are not yet running when the loader picks.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define WIDE_KERNEL __attribute__((flatten, target_clones("avx", "default")))
#else
#define WIDE_KERNEL
#endif

enum { LANES = 4 };

typedef float wide __attribute__((vector_size(4 * LANES)));
typedef int32_t wide_mask __attribute__((vector_size(4 * LANES))); // A comparison's result.

WIDE_INLINE wide wide_all(float value) {
    return value - (wide){0};
}

WIDE_INLINE wide_mask wide_lane_numbers(void) {
    wide_mask numbers = {0};
    for (int32_t lane = 0; lane < LANES; lane++) {
        numbers[lane] = lane;
    }
    return numbers;
}

WIDE_INLINE wide wide_select(wide_mask condition, wide when_true, wide when_false) {
    return (wide)((condition & (wide_mask)when_true) | (~condition & (wide_mask)when_false));
}

// The value where the condition holds, and zero elsewhere.
WIDE_INLINE wide wide_where(wide_mask condition, wide value) {
    return (wide)(condition & (wide_mask)value);
}

WIDE_INLINE bool wide_any(wide_mask condition) {
#if defined(__SSE2__)
    return _mm_movemask_ps((wide)condition) != 0;
#else
    int32_t any = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        any |= condition[lane];
    }
    return any != 0;
#endif
}

WIDE_INLINE wide wide_abs(wide value) {
    return (wide)((wide_mask)value & INT32_MAX);
}

// Negated in the lanes where `sign` is negative.
WIDE_INLINE wide wide_times_sign(wide value, wide sign) {
    return (wide)((wide_mask)value ^ ((wide_mask)sign & INT32_MIN));
}

WIDE_INLINE wide wide_min(wide a, wide b) {
#if defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return wide_select(a < b, a, b);
#endif
}

WIDE_INLINE wide wide_max(wide a, wide b) {
#if defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return wide_select(a > b, a, b);
#endif
}

WIDE_INLINE wide wide_at_least(wide value, float low) {
    return wide_max(value, wide_all(low));
}

WIDE_INLINE wide wide_at_most(wide value, float high) {
    return wide_min(value, wide_all(high));
}

WIDE_INLINE wide wide_sqrt(wide value) {
#if defined(__SSE2__)
    return _mm_sqrt_ps(value);
#elif defined(__aarch64__)
    return vsqrtq_f32(value);
#else
    for (uint32_t lane = 0; lane < LANES; lane++) {
        value[lane] = sqrtf(value[lane]);
    }
    return value;
#endif
}

// The factor, at most 1, that brings a length down to `limit`.
WIDE_INLINE wide wide_shrink_to(wide length, wide limit) {
    return wide_at_most(limit / wide_at_least(length, 1e-20F), 1.0F);
}

// atan2(y, x) for x >= 0, within 1e-5 (Abramowitz and Stegun, 4.4.47).
WIDE_INLINE wide wide_angle(wide y, wide x) {
    const wide height = wide_abs(y);
    const wide ratio = wide_min(height, x) / wide_at_least(wide_max(height, x), 1e-20F);
    const wide square = ratio * ratio;
    const wide series =
        0.9998660F +
        square *
            (-0.3302995F + square * (0.1801410F + square * (-0.0851330F + square * 0.0208351F)));
    const wide angle = ratio * series;
    return wide_times_sign(wide_select(height > x, 1.57079633F - angle, angle), y);
}

#endif
