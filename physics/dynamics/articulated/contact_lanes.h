// Contact points side by side in lanes.
#ifndef DYNAMICS_ARTICULATED_CONTACT_LANES_H
#define DYNAMICS_ARTICULATED_CONTACT_LANES_H

#include "dynamics/articulated/row.h"

// The share of an overlap that one substep takes back.
static const float RECOVERY = 0.1F;
static const float MAX_PUSH_SPEED = 1.0F;

enum { NORMAL, TANGENT, BITANGENT, ROW_COUNT };

typedef struct contact_lanes {
    wide3 directions[ROW_COUNT];
    wide impulses[ROW_COUNT];
    row_end ends_a[ROW_COUNT];
    wide inverse_mass_a;
    wide separation;
    wide opening_speed; // When the bodies last moved.
    wide normal_mass;
    wide soft_mass;
    wide softness;
    wide friction_mass;
    wide friction;
    wide step_impulse;
    wide restitution;
    wide arrival_speed; // The fastest approach of this step.
    wide_mask in_tree;  // In this substep, a tree finds the normal impulse.
    wide inverse_mass_b;
    row_end ends_b[ROW_COUNT];
} contact_lanes;

// A gap may just close within the substep, and an overlap opens gently.
WIDE_INLINE wide contact_least_opening_speed(const contact_lanes* lanes, substep step) {
    const wide closing = lanes->separation * -step.rate;
    return wide_min(closing, wide_at_most(wide_at_least(RECOVERY * closing, 0.0F), MAX_PUSH_SPEED));
}

#endif
