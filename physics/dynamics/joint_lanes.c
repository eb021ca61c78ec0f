#include "dynamics/joint_lanes.h"

#include "dynamics/wide/records.h"

static void load_axes(axes_lanes* axes, const void* const joints[LANES], uint32_t first,
                      bool driven) {
    const size_t skip = first * sizeof(float);
    wide3_to_array(wide3_read(joints, offsetof(joint, lower) + skip), axes->lower);
    wide3_to_array(wide3_read(joints, offsetof(joint, upper) + skip), axes->upper);
    wide3_to_array(wide3_read(joints, offsetof(joint, limit_impulses) + skip),
                   axes->limit_impulses);
    for (uint32_t axis = 0; axis < 3 && driven; axis++) {
        const size_t motor = offsetof(joint, motors) + (first + axis) * sizeof(joint_motor);
        const wide4 spring = wide4_read(joints, motor + offsetof(joint_motor, stiffness));
        axes->motors[axis] = (motor_lanes){
            .stiffness = spring.xyz.x,
            .damping = spring.xyz.y,
            .max_force = spring.xyz.z,
            .target = spring.w,
            .target_velocity = wide_read(joints, motor + offsetof(joint_motor, target_velocity)),
            .impulse =
                wide_read(joints, offsetof(joint, motor_impulses) + skip + axis * sizeof(float))};
    }
}

WIDE_KERNEL void joint_lanes_load(joint_lanes* self, const joint* const joints[LANES],
                                  rigid_body* const children[LANES], bool slides) {
    const void* records[LANES];
    const void* child_frames[LANES];
    const void* parent_frames[LANES];
    wide_mask flipped = {0};
    wide_mask cone = {0};
    wide_mask radial = {0};
    wide_mask winds = {0};
    bool driven = false;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const joint* const source = records[lane] = joints[lane];
        const bool child_is_b = source->b == children[lane];
        child_frames[lane] = child_is_b ? &source->frame_b : &source->frame_a;
        parent_frames[lane] = child_is_b ? &source->frame_a : &source->frame_b;
        flipped[lane] = -(int32_t)child_is_b;
        cone[lane] = -(int32_t)source->cone;
        radial[lane] = -(int32_t)source->radial;
        winds[lane] = -(int32_t)source->winds;
        driven |= source->driven;
    }
    self->child_frame = wide_quat_read(child_frames, offsetof(pose, rotation));
    self->parent_frame = wide_quat_read(parent_frames, offsetof(pose, rotation));
    self->child_anchor = wide3_read(child_frames, offsetof(pose, position));
    self->parent_anchor = wide3_read(parent_frames, offsetof(pose, position));
    self->flipped = flipped;
    self->viscosity = wide_read(records, offsetof(joint, viscosity));
    self->tension = wide_read(records, offsetof(joint, tension));
    self->twist_reference = wide_read(records, offsetof(joint, twist_reference));
    self->winds = winds;
    self->impulse = self->angular_impulse = (wide3){0};
    self->driven = driven;
    self->slides = slides;
    self->turn.round = cone;
    self->slide.round = radial;
    load_axes(&self->turn, records, AXIS_TURN, driven);
    if (slides) {
        load_axes(&self->slide, records, AXIS_SLIDE, driven);
    }
}

static void store_axes(const axes_lanes* axes, uint32_t lane, joint* destination, uint32_t first) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        destination->limit_impulses[first + axis] = axes->limit_impulses[axis][lane];
        destination->motor_impulses[first + axis] =
            destination->driven ? axes->motors[axis].impulse[lane] : 0.0F;
    }
}

void joint_lanes_store(const joint_lanes* self, uint32_t lane, joint* destination) {
    const float rate =
        (self->flipped[lane] ? -1.0F : 1.0F) / destination->a->world->settings.step_seconds;
    destination->load =
        (joint_load){glms_vec3_scale(wide3_lane(&self->impulse, lane), rate),
                     glms_vec3_scale(wide3_lane(&self->angular_impulse, lane), rate)};
    destination->tension = self->tension[lane];
    destination->twist_reference = self->twist_reference[lane];
    store_axes(&self->turn, lane, destination, AXIS_TURN);
    if (self->slides) {
        store_axes(&self->slide, lane, destination, AXIS_SLIDE);
    }
}

// The axes of b's frame, negated where b is the child.
WIDE_INLINE wide_matrix signed_axes(const joint_lanes* self, wide_quat frame_b) {
    const wide sign = wide_select(self->flipped, wide_all(-1.0F), wide_all(1.0F));
    const wide_matrix axes = matrix_of_rotation(frame_b);
    return (wide_matrix){wide3_scale(axes.x, sign), wide3_scale(axes.y, sign),
                         wide3_scale(axes.z, sign)};
}

// The same angle within half a turn of the reference.
WIDE_INLINE wide wrap_twist(wide angle, wide reference) {
    // Adding 1.5 * 2^23 leaves a float no room for a fraction.
    const wide turns = ((reference - angle) * (0.5F / GLM_PIf) + 12582912.0F) - 12582912.0F;
    return angle + turns * (2.0F * GLM_PIf);
}

// The turn of frame a within frame b is swing * twist. The positions are the twist's angle about X
// and the swing's rotation vector, which lies in the plane of Y and Z.
WIDE_KERNEL void joint_measure_turns(joint_lanes* self, const wide_quat* child_frame,
                                     const wide_quat* parent_frame, axes_state* turns) {
    const wide_quat frame_a = wide_quat_select(self->flipped, *parent_frame, *child_frame);
    const wide_quat frame_b = wide_quat_select(self->flipped, *child_frame, *parent_frame);
    const wide_quat turn = wide_quat_mul(wide_quat_inverse(frame_b), frame_a);
    const wide3 v = turn.axis;
    const wide twist = 2.0F * wide_angle(wide_times_sign(v.x, turn.w), wide_abs(turn.w));

    // Of half the swing. The small terms give the axis a direction when there is no swing.
    const wide cosine = wide_sqrt(turn.w * turn.w + v.x * v.x + 1e-8F);
    const wide y = turn.w * v.y - v.x * v.z + 1e-12F;
    const wide z = turn.w * v.z + v.x * v.y;
    const wide sine_cosine = wide_at_least(wide_sqrt(y * y + z * z), 1e-18F);
    const wide over_length = 1.0F / sine_cosine;
    const wide axis_y = y * over_length;
    const wide axis_z = z * over_length;
    const wide tangent = sine_cosine / (cosine * cosine);
    const wide half_swing = wide_angle(tangent, wide_all(1.0F));
    turns->positions[0] = wrap_twist(twist, self->twist_reference);
    self->twist_reference = wide_select(self->winds, turns->positions[0], self->twist_reference);
    turns->positions[1] = 2.0F * half_swing * axis_y;
    turns->positions[2] = 2.0F * half_swing * axis_z;

    // Twist, and swing across the axis, have no gradient at a swing of half a turn: bound both.
    const wide_matrix axes = signed_axes(self, frame_b);
    const wide3 along = wide3_along(wide3_scale(axes.y, axis_y), axes.z, axis_z);
    const wide3 across = wide3_along(wide3_scale(axes.z, axis_y), axes.y, -axis_z);
    const wide stretch = wide_at_most(half_swing * over_length, 8.0F);
    const wide3 sideways =
        wide3_along(wide3_scale(across, stretch * (2.0F * cosine * cosine - 1.0F)), axes.x,
                    stretch * 2.0F * sine_cosine);
    turns->directions[0] = wide3_along(axes.x, across, -wide_at_most(tangent, 8.0F));
    turns->directions[1] = wide3_along(wide3_scale(along, axis_y), sideways, -axis_z);
    turns->directions[2] = wide3_along(wide3_scale(along, axis_z), sideways, axis_y);
}

void joint_measure_slides(const joint_lanes* self, const wide_quat* child_frame,
                          const wide_quat* parent_frame, const wide3* offset, axes_state* slides) {
    const wide_matrix axes =
        signed_axes(self, wide_quat_select(self->flipped, *child_frame, *parent_frame));
    const wide distance = wide3_length(*offset);
    const wide3 outward = wide3_scale(*offset, 1.0F / wide_at_least(distance, 1e-6F));
    slides->directions[0] = wide3_select(self->slide.round & (distance > 1e-6F), outward, axes.x);
    slides->directions[1] = axes.y;
    slides->directions[2] = axes.z;
    for (uint32_t axis = 0; axis < 3; axis++) {
        slides->positions[axis] = wide3_dot(slides->directions[axis], *offset);
    }
}

WIDE_KERNEL void joint_turn_limits(const joint_lanes* self, const axes_state* turns,
                                   limit_row rows[3]) {
    const axes_lanes* const axes = &self->turn;
    for (uint32_t axis = 0; axis < 3; axis++) {
        rows[axis] = joint_plain_limit(axes, turns, axis);
    }
    if (!wide_any(axes->round)) {
        return;
    }
    // The cone is f = 1 with f^2 = (y / a)^2 + (z / b)^2, and about (1 - f) / |gradient| away.
    const wide over_a = 1.0F / wide_at_least(axes->upper[1], 1e-4F);
    const wide over_b = 1.0F / wide_at_least(axes->upper[2], 1e-4F);
    const wide y = turns->positions[1] * over_a + 1e-7F;
    const wide z = turns->positions[2] * over_b;
    const wide fraction = wide_sqrt(y * y + z * z);
    const wide slope_y = y * over_a;
    const wide slope_z = z * over_b;
    const wide over_slope =
        1.0F / wide_at_least(wide_sqrt(slope_y * slope_y + slope_z * slope_z), 1e-18F);
    const wide3 inward = wide3_along(wide3_scale(turns->directions[1], -slope_y * over_slope),
                                     turns->directions[2], -slope_z * over_slope);
    rows[1].direction = wide3_select(axes->round, inward, rows[1].direction);
    rows[1].gap = wide_select(axes->round, (1.0F - fraction) * fraction * over_slope, rows[1].gap);
    rows[1].side = wide_select(axes->round, wide_all(-1.0F), rows[1].side);
    rows[2].gap = wide_select(axes->round, wide_all(UNLIMITED), rows[2].gap);
}

void joint_slide_limits(const joint_lanes* self, const axes_state* slides, limit_row rows[3]) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        rows[axis] = joint_plain_limit(&self->slide, slides, axis);
    }
}

void joint_group_measure(joint_group* group) {
    rigid_body* children[LANES];
    const void* frames_a[LANES];
    const void* frames_b[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        children[lane] = group->joints[lane]->a;
        frames_a[lane] = &group->frames_a[lane];
        frames_b[lane] = &group->frames_b[lane];
    }
    const wide_quat rotation_a = wide_quat_read(frames_a, offsetof(pose, rotation));
    const wide_quat rotation_b = wide_quat_read(frames_b, offsetof(pose, rotation));
    const wide3 offset = wide3_sub(wide3_read(frames_a, offsetof(pose, position)),
                                   wide3_read(frames_b, offsetof(pose, position)));
    joint_lanes_load(&group->lanes, group->joints, children, true);
    joint_measure_turns(&group->lanes, &rotation_a, &rotation_b, &group->turns);
    joint_measure_slides(&group->lanes, &rotation_a, &rotation_b, &offset, &group->slides);
}
