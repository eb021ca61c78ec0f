// Moves values between records in memory, one for each lane, and wide values.
#ifndef DYNAMICS_WIDE_RECORDS_H
#define DYNAMICS_WIDE_RECORDS_H

#include "dynamics/wide/vector.h"

#include <stddef.h>
#include <string.h>

// Four floats of one lane, as they lie in memory.
typedef float quad __attribute__((vector_size(16)));

// The same four floats of every lane.
typedef struct wide4 {
    wide3 xyz;
    wide w;
} wide4;

WIDE_INLINE wide4 wide4_transpose(wide a, wide b, wide c, wide d) {
    const wide low_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const wide low_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const wide high_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const wide high_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return (wide4){{__builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5),
                    __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7),
                    __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5)},
                   __builtin_shufflevector(high_ab, high_cd, 2, 3, 6, 7)};
}

WIDE_INLINE wide4 wide4_of_quads(const quad quads[LANES]) {
    return wide4_transpose(quads[0], quads[1], quads[2], quads[3]);
}

WIDE_INLINE void wide4_to_quads(wide4 value, quad quads[LANES]) {
    const wide4 rows = wide4_transpose(value.xyz.x, value.xyz.y, value.xyz.z, value.w);
    quads[0] = rows.xyz.x;
    quads[1] = rows.xyz.y;
    quads[2] = rows.xyz.z;
    quads[3] = rows.w;
}

// From table[rows[lane] * stride].
WIDE_INLINE wide4 wide4_gather(const quad* table, size_t stride, const uint32_t rows[LANES]) {
    quad quads[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        quads[lane] = table[rows[lane] * stride];
    }
    return wide4_of_quads(quads);
}

WIDE_INLINE void wide4_scatter(quad* table, size_t stride, const uint32_t rows[LANES],
                               wide4 value) {
    quad quads[LANES];
    wide4_to_quads(value, quads);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        table[rows[lane] * stride] = quads[lane];
    }
}

// The 16 bytes at `offset` in each record, which must reach that far.
WIDE_INLINE wide4 wide4_read(const void* const records[LANES], size_t offset) {
    quad quads[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        memcpy(&quads[lane], (const char*)records[lane] + offset, sizeof(quad));
    }
    return wide4_of_quads(quads);
}

WIDE_INLINE wide3 wide3_read(const void* const records[LANES], size_t offset) {
    return wide4_read(records, offset).xyz;
}

WIDE_INLINE wide wide_read(const void* const records[LANES], size_t offset) {
    wide value = {0};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        value[lane] = *(const float*)((const char*)records[lane] + offset);
    }
    return value;
}

WIDE_INLINE wide_quat wide_quat_read(const void* const records[LANES], size_t offset) {
    const wide4 value = wide4_read(records, offset);
    return (wide_quat){value.xyz, value.w};
}

WIDE_INLINE void wide3_to_array(wide3 value, wide array[3]) {
    array[0] = value.x;
    array[1] = value.y;
    array[2] = value.z;
}

#endif
