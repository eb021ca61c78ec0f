// One direction of an iterated constraint, as one of its two bodies feels it.
#ifndef DYNAMICS_ARTICULATED_ROW_H
#define DYNAMICS_ARTICULATED_ROW_H

#include "dynamics/articulated/bodies.h"

typedef struct row_end {
    wide3 torque; // Of a unit impulse.
    wide3 spin;   // What that torque does to the body.
} row_end;

// Gives how much a unit impulse changes the row's rate through this body.
WIDE_INLINE wide row_end_prepare(row_end* self, const mobility_lanes* mobility, wide3 torque) {
    self->torque = torque;
    self->spin = symmetric_apply(mobility->inverse_inertia, torque);
    return wide3_dot(torque, self->spin);
}

WIDE_INLINE wide row_end_rate(const row_end* self, wide3 direction, velocity_lanes velocity) {
    return wide3_dot(direction, velocity.linear) + wide3_dot(self->torque, velocity.angular);
}

WIDE_INLINE void row_end_push(const row_end* self, wide3 direction, wide inverse_mass, wide impulse,
                              velocity_lanes* velocity) {
    velocity->linear = wide3_along(velocity->linear, direction, inverse_mass * impulse);
    velocity->angular = wide3_along(velocity->angular, self->spin, impulse);
}

#endif
