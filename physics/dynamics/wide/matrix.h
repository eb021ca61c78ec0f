// 3 x 3 matrices, one in each lane.
#ifndef DYNAMICS_WIDE_MATRIX_H
#define DYNAMICS_WIDE_MATRIX_H

#include "dynamics/wide/vector.h"

// By columns.
typedef struct wide_matrix {
    wide3 x, y, z;
} wide_matrix;

typedef struct wide_symmetric {
    wide xx, yy, zz, xy, xz, yz;
} wide_symmetric;

WIDE_INLINE wide3 matrix_apply(wide_matrix matrix, wide3 vector) {
    return wide3_along(wide3_along(wide3_scale(matrix.x, vector.x), matrix.y, vector.y), matrix.z,
                       vector.z);
}

WIDE_INLINE wide3 matrix_apply_transposed(wide_matrix matrix, wide3 vector) {
    return (wide3){wide3_dot(matrix.x, vector), wide3_dot(matrix.y, vector),
                   wide3_dot(matrix.z, vector)};
}

WIDE_INLINE wide_matrix matrix_transpose(wide_matrix m) {
    return (wide_matrix){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

WIDE_INLINE wide_matrix matrix_add(wide_matrix a, wide_matrix b) {
    return (wide_matrix){wide3_add(a.x, b.x), wide3_add(a.y, b.y), wide3_add(a.z, b.z)};
}

WIDE_INLINE wide_matrix matrix_sub(wide_matrix a, wide_matrix b) {
    return (wide_matrix){wide3_sub(a.x, b.x), wide3_sub(a.y, b.y), wide3_sub(a.z, b.z)};
}

WIDE_INLINE wide_matrix matrix_mul(wide_matrix a, wide_matrix b) {
    return (wide_matrix){matrix_apply(a, b.x), matrix_apply(a, b.y), matrix_apply(a, b.z)};
}

// The matrix that takes v to lever x v.
WIDE_INLINE wide_matrix matrix_of_cross(wide3 lever) {
    const wide zero = {0};
    return (wide_matrix){
        {zero, lever.z, -lever.y}, {-lever.z, zero, lever.x}, {lever.y, -lever.x, zero}};
}

// lever x each column
WIDE_INLINE wide_matrix matrix_cross(wide3 lever, wide_matrix m) {
    return (wide_matrix){wide3_cross(lever, m.x), wide3_cross(lever, m.y), wide3_cross(lever, m.z)};
}

WIDE_INLINE wide_matrix matrix_of_rotation(wide_quat rotation) {
    const wide3 a = rotation.axis;
    const wide3 twice = wide3_add(a, a);
    const wide3 spin = wide3_scale(twice, rotation.w);
    const wide3 square = {a.x * twice.x, a.y * twice.y, a.z * twice.z};
    const wide xy = a.x * twice.y;
    const wide xz = a.x * twice.z;
    const wide yz = a.y * twice.z;
    return (wide_matrix){{1.0F - square.y - square.z, xy + spin.z, xz - spin.y},
                         {xy - spin.z, 1.0F - square.x - square.z, yz + spin.x},
                         {xz + spin.y, yz - spin.x, 1.0F - square.x - square.y}};
}

WIDE_INLINE wide_matrix matrix_of_symmetric(wide_symmetric s) {
    return (wide_matrix){{s.xx, s.xy, s.xz}, {s.xy, s.yy, s.yz}, {s.xz, s.yz, s.zz}};
}

// For a product that is symmetric by construction: the compiler drops the other half's work.
WIDE_INLINE wide_symmetric symmetric_of_matrix(wide_matrix m) {
    return (wide_symmetric){m.x.x, m.y.y, m.z.z, m.y.x, m.z.x, m.z.y};
}

WIDE_INLINE wide3 symmetric_apply(wide_symmetric matrix, wide3 vector) {
    return matrix_apply(matrix_of_symmetric(matrix), vector);
}

WIDE_INLINE wide_symmetric symmetric_add(wide_symmetric a, wide_symmetric b) {
    return (wide_symmetric){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz,
                            a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

WIDE_INLINE wide_symmetric symmetric_sub(wide_symmetric a, wide_symmetric b) {
    return (wide_symmetric){a.xx - b.xx, a.yy - b.yy, a.zz - b.zz,
                            a.xy - b.xy, a.xz - b.xz, a.yz - b.yz};
}

WIDE_INLINE wide_symmetric symmetric_scale(wide_symmetric s, wide scale) {
    return (wide_symmetric){s.xx * scale, s.yy * scale, s.zz * scale,
                            s.xy * scale, s.xz * scale, s.yz * scale};
}

WIDE_INLINE wide_symmetric symmetric_add_diagonal(wide_symmetric s, wide value) {
    return (wide_symmetric){s.xx + value, s.yy + value, s.zz + value, s.xy, s.xz, s.yz};
}

// s + scale * v * transpose(v)
WIDE_INLINE wide_symmetric symmetric_add_outer(wide_symmetric s, wide3 v, wide scale) {
    const wide3 scaled = wide3_scale(v, scale);
    return symmetric_add(s, (wide_symmetric){scaled.x * v.x, scaled.y * v.y, scaled.z * v.z,
                                             scaled.x * v.y, scaled.x * v.z, scaled.y * v.z});
}

// rotation * s * transpose(rotation)
WIDE_INLINE wide_symmetric symmetric_rotate(wide_symmetric s, wide_matrix rotation) {
    return symmetric_of_matrix(
        matrix_mul(matrix_mul(rotation, matrix_of_symmetric(s)), matrix_transpose(rotation)));
}

// A positive definite matrix as L D L'. Solving with these keeps its precision when one direction
// is much stiffer than the rest, which multiplying by the inverse does not.
typedef struct wide_factors {
    wide yx, zx, zy;
    wide3 inverse_pivots;
} wide_factors;

// Pivots are kept above the rounding error of their diagonal entries.
WIDE_INLINE wide_factors symmetric_factorise(wide_symmetric s) {
    const wide over_x = 1.0F / s.xx;
    const wide yx = s.xy * over_x;
    const wide zx = s.xz * over_x;
    const wide over_y = 1.0F / wide_max(s.yy - yx * s.xy, 1e-6F * s.yy);
    const wide coupling = s.yz - zx * s.xy;
    const wide zy = coupling * over_y;
    const wide over_z = 1.0F / wide_max(s.zz - zx * s.xz - zy * coupling, 1e-6F * s.zz);
    return (wide_factors){yx, zx, zy, {over_x, over_y, over_z}};
}

// Solves L result = v.
WIDE_INLINE wide3 factors_reduce(wide_factors factors, wide3 v) {
    const wide y = v.y - factors.yx * v.x;
    return (wide3){v.x, y, v.z - factors.zx * v.x - factors.zy * y};
}

// Solves D result = v.
WIDE_INLINE wide3 factors_divide(wide_factors factors, wide3 v) {
    const wide3 scale = factors.inverse_pivots;
    return (wide3){v.x * scale.x, v.y * scale.y, v.z * scale.z};
}

WIDE_INLINE wide3 factors_solve(wide_factors factors, wide3 v) {
    const wide3 divided = factors_divide(factors, factors_reduce(factors, v));
    const wide y = divided.y - factors.zy * divided.z;
    return (wide3){divided.x - factors.zx * divided.z - factors.yx * y, y, divided.z};
}

WIDE_INLINE wide_matrix factors_reduce_columns(wide_factors factors, wide_matrix m) {
    return (wide_matrix){factors_reduce(factors, m.x), factors_reduce(factors, m.y),
                         factors_reduce(factors, m.z)};
}

// transpose(a) * inverse(D) * b
WIDE_INLINE wide_matrix factors_product(wide_factors factors, wide_matrix a, wide_matrix b) {
    const wide_matrix divided = {factors_divide(factors, b.x), factors_divide(factors, b.y),
                                 factors_divide(factors, b.z)};
    return matrix_mul(matrix_transpose(a), divided);
}

WIDE_INLINE wide_symmetric symmetric_invert(wide_symmetric s) {
    const wide_factors factors = symmetric_factorise(s);
    const wide_matrix identity =
        matrix_of_symmetric(symmetric_add_diagonal((wide_symmetric){0}, wide_all(1.0F)));
    const wide_matrix reduced = factors_reduce_columns(factors, identity);
    return symmetric_of_matrix(factors_product(factors, reduced, reduced));
}

#endif
