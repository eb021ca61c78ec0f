// Joints side by side in lanes, and their geometry: where each axis stands and how it moves.
// A joint is seen from a child towards a parent, either of which may be its body `a`.
#ifndef DYNAMICS_JOINT_LANES_H
#define DYNAMICS_JOINT_LANES_H

#include "dynamics/wide/matrix.h"
#include "dynamics/world.h"

typedef struct motor_lanes {
    wide stiffness;
    wide damping;
    wide max_force;
    wide target;
    wide target_velocity;
    wide impulse;
} motor_lanes;

// The three slides or the three turns.
typedef struct axes_lanes {
    wide lower[3];
    wide upper[3];
    wide limit_impulses[3];
    wide_mask round; // A cone for turns, a distance for slides.
    motor_lanes motors[3];
} axes_lanes;

typedef struct joint_lanes {
    wide_quat child_frame;
    wide_quat parent_frame;
    wide3 child_anchor; // From each centre of mass, in the body's frame.
    wide3 parent_anchor;
    wide_mask flipped; // The child is body b.
    wide viscosity;
    wide tension;
    wide twist_reference;
    wide_mask winds;
    wide3 impulse; // On the child, summed over the step.
    wide3 angular_impulse;
    bool driven;
    bool slides; // Whether `slide` is in use.
    axes_lanes turn;
    axes_lanes slide;
} joint_lanes;

// Each position changes at dot(direction, velocity of the child - velocity of the parent).
typedef struct axes_state {
    wide3 directions[3];
    wide positions[3];
} axes_state;

// The nearer bound of one axis. The gap opens at dot(direction, relative velocity).
typedef struct limit_row {
    wide3 direction;
    wide gap;
    wide side; // 1 at the lower bound, -1 at the upper.
    wide_mask locked;
} limit_row;

// Fills every lane. With `slides` false, the anchors are taken to stay together.
void joint_lanes_load(joint_lanes* self, const joint* const joints[LANES],
                      rigid_body* const children[LANES], bool slides);
void joint_lanes_store(const joint_lanes* self, uint32_t lane, joint* destination);

// The frames are the joint's, in the world. `offset` runs from the parent's anchor to the child's.
void joint_measure_turns(joint_lanes* self, const wide_quat* child_frame,
                         const wide_quat* parent_frame, axes_state* turns);
void joint_measure_slides(const joint_lanes* self, const wide_quat* child_frame,
                          const wide_quat* parent_frame, const wide3* offset, axes_state* slides);

WIDE_INLINE limit_row joint_plain_limit(const axes_lanes* axes, const axes_state* state,
                                        uint32_t axis) {
    const wide above_lower = state->positions[axis] - axes->lower[axis];
    const wide below_upper = axes->upper[axis] - state->positions[axis];
    const wide side = wide_select(above_lower < below_upper, wide_all(1.0F), wide_all(-1.0F));
    return (limit_row){wide3_scale(state->directions[axis], side),
                       wide_min(above_lower, below_upper), side,
                       axes->lower[axis] == axes->upper[axis]};
}

void joint_turn_limits(const joint_lanes* self, const axes_state* turns, limit_row rows[3]);
void joint_slide_limits(const joint_lanes* self, const axes_state* slides, limit_row rows[3]);

// Joints measured from frames in the world, with body a as the child.
typedef struct joint_group {
    const joint* joints[LANES];
    pose frames_a[LANES];
    pose frames_b[LANES];
    joint_lanes lanes;
    axes_state turns;
    axes_state slides;
} joint_group;

// Fills the last three fields from the first three.
void joint_group_measure(joint_group* group);

// The least rate at which a limit's gap may open: it may just close within the substep. A slight
// overshoot is taken back gently, so that limbs do not bounce. A large one comes from whirling
// along a cone, and needs more.
WIDE_INLINE wide limit_target_rate(wide gap, float substep_rate) {
    const wide correction = -0.15F * gap + 0.35F * wide_at_least(-0.01F - gap, 0.0F);
    const wide recovery = wide_at_most(correction * substep_rate, 5.0F);
    return wide_select(gap > 0.0F, gap * -substep_rate, recovery);
}

// An implicit spring: the impulse is weight * (rate - the rate that the axis ends with).
typedef struct motor_spring {
    wide weight;
    wide rate;
} motor_spring;

WIDE_INLINE motor_spring motor_make_spring(const motor_lanes* motor, wide position, float seconds) {
    const wide resistance = motor->damping + seconds * motor->stiffness;
    const wide force =
        motor->stiffness * (motor->target - position) + motor->damping * motor->target_velocity;
    return (motor_spring){seconds * resistance, force / wide_at_least(resistance, 1e-20F)};
}

#endif
