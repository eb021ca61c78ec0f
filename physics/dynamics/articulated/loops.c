#include "dynamics/articulated/loops.h"

#include "dynamics/articulated/row.h"
#include "dynamics/joint_lanes.h"

// Keeps rows that say the same thing twice, as in a closed linkage, from fighting without bound.
static const float LIMIT_SOFTNESS = 0.01F;

typedef struct loop_row {
    wide3 direction; // Zero for a turn.
    row_end end_a;
    row_end end_b;
    wide mass;
    wide softness;
    wide rate;
    wide relaxed_rate;
    wide least;
    wide most;
    wide side;
    wide* impulse; // Kept along the axis, whichever bound it is at.
} loop_row;

typedef struct loop_lanes {
    joint_lanes joint;
    mobility_lanes mobility_a;
    mobility_lanes mobility_b;
    wide3 lever_a; // To a's anchor, from each centre of mass.
    wide3 lever_b;
    uint32_t row_count;
    loop_row rows[2 * AXIS_COUNT];
} loop_lanes;

bool loops_schedule(solver_loops* self, solver_bodies* bodies, const solver_group* group,
                    const gpn_allocator* allocator) {
    for (uint32_t i = 0; i < group->joint_count; i++) {
        const joint* const source = group->joints[i];
        if (!body_is_free(source->a) || !body_is_free(source->b)) {
            bodies_add_one(bodies, body_is_free(source->a) ? source->b : source->a);
        }
    }
    if (!schedule_begin(&self->order, allocator, LANES * bodies->blocks.count,
                        group->joint_count)) {
        return false;
    }
    for (uint32_t i = 0; i < group->joint_count; i++) {
        joint* const source = group->joints[i];
        schedule_add(&self->order, source, 0, source->a->index, source->b->index);
    }
    if (!ARRAY_RESIZE(allocator, self->lanes, self->order.batches.count)) {
        return false;
    }
    for (uint32_t i = 0; i < self->lanes.count; i++) {
        const scheduled_batch* const batch = &self->order.batches.items[i];
        const joint* joints[LANES];
        rigid_body* children[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            joints[lane] = batch->items[lane < batch->count ? lane : 0];
            children[lane] = joints[lane]->a;
        }
        joint_lanes_load(&self->lanes.items[i].joint, joints, children, true);
    }
    return true;
}

typedef struct pose_lanes {
    wide3 center;
    wide_quat rotation;
} pose_lanes;

static pose_lanes gather_poses(const solver_bodies* bodies, const uint32_t slots[LANES]) {
    pose_lanes poses = {0};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const body_block* const block = &bodies->blocks.items[slots[lane] / LANES];
        const uint32_t from = slots[lane] % LANES;
        wide3_set_lane(&poses.center, lane, wide3_lane(&block->center, from));
        wide_quat_set_lane(&poses.rotation, lane, wide_quat_lane(&block->rotation, from));
    }
    return poses;
}

// Gives the next row its geometry, and leaves its response to a unit impulse in `mass`.
static loop_row* begin_row(loop_lanes* lanes, wide3 direction, bool slide) {
    loop_row* const row = &lanes->rows[lanes->row_count++];
    row->direction = slide ? direction : (wide3){0};
    row->mass = row_end_prepare(&row->end_a, &lanes->mobility_a,
                                slide ? wide3_cross(lanes->lever_a, direction) : direction) +
                row_end_prepare(&row->end_b, &lanes->mobility_b,
                                slide ? wide3_cross(lanes->lever_b, direction) : direction);
    if (slide) {
        row->mass += lanes->mobility_a.inverse_mass + lanes->mobility_b.inverse_mass;
    }
    return row;
}

static void finish_row(loop_row* row) {
    row->mass = wide_where(row->mass > 0.0F, 1.0F / (row->mass + row->softness));
    *row->impulse =
        row->side * wide_min(wide_max(*row->impulse * row->side, row->least), row->most);
}

static void add_motors(loop_lanes* lanes, axes_lanes* axes, const axes_state* state, substep step) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        motor_lanes* const motor = &axes->motors[axis];
        const motor_spring spring = motor_make_spring(motor, state->positions[axis], step.seconds);
        loop_row* const row =
            begin_row(lanes, state->directions[axis], axes == &lanes->joint.slide);
        row->softness = 1.0F / wide_at_least(spring.weight, 1e-12F);
        row->rate = row->relaxed_rate = spring.rate;
        row->most = motor->max_force * step.seconds;
        row->least = -row->most;
        row->side = wide_all(1.0F);
        row->impulse = &motor->impulse;
        finish_row(row);
    }
}

static void add_limits(loop_lanes* lanes, axes_lanes* axes, const limit_row limits[3],
                       substep step) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        const limit_row* const limit = &limits[axis];
        loop_row* const row = begin_row(lanes, limit->direction, axes == &lanes->joint.slide);
        row->softness = LIMIT_SOFTNESS * row->mass;
        row->rate = limit_target_rate(limit->gap, step.rate);
        row->relaxed_rate = wide_at_most(row->rate, 0.0F);
        row->most = wide_all(INFINITY);
        row->least = wide_where(limit->locked, -row->most);
        row->side = limit->side;
        row->impulse = &axes->limit_impulses[axis];
        finish_row(row);
    }
}

static void build_rows(loop_lanes* lanes, const scheduled_batch* batch, const solver_bodies* bodies,
                       substep step) {
    joint_lanes* const joints = &lanes->joint;
    const pose_lanes a = gather_poses(bodies, batch->slots_a);
    const pose_lanes b = gather_poses(bodies, batch->slots_b);
    const wide_quat frame_a = wide_quat_mul(a.rotation, joints->child_frame);
    const wide_quat frame_b = wide_quat_mul(b.rotation, joints->parent_frame);
    lanes->mobility_a = mobilities_gather(bodies, batch->slots_a);
    lanes->mobility_b = mobilities_gather(bodies, batch->slots_b);
    lanes->lever_a = wide_quat_rotate(a.rotation, joints->child_anchor);
    lanes->lever_b = wide3_add(lanes->lever_a, wide3_sub(a.center, b.center));
    const wide3 offset =
        wide3_sub(lanes->lever_b, wide_quat_rotate(b.rotation, joints->parent_anchor));

    axes_state turns;
    axes_state slides;
    joint_measure_turns(joints, &frame_a, &frame_b, &turns);
    joint_measure_slides(joints, &frame_a, &frame_b, &offset, &slides);
    lanes->row_count = 0;
    if (joints->driven) {
        add_motors(lanes, &joints->turn, &turns, step);
        add_motors(lanes, &joints->slide, &slides, step);
    }
    limit_row limits[3];
    joint_turn_limits(joints, &turns, limits);
    add_limits(lanes, &joints->turn, limits, step);
    joint_slide_limits(joints, &slides, limits);
    add_limits(lanes, &joints->slide, limits, step);
}

WIDE_INLINE void push(const loop_lanes* lanes, const loop_row* row, wide impulse, velocity_lanes* a,
                      velocity_lanes* b) {
    row_end_push(&row->end_a, row->direction, lanes->mobility_a.inverse_mass, impulse, a);
    row_end_push(&row->end_b, row->direction, lanes->mobility_b.inverse_mass, -impulse, b);
}

void loops_warm_start(solver_loops* self, solver_bodies* bodies, substep step) {
    for (uint32_t i = 0; i < self->lanes.count; i++) {
        const scheduled_batch* const batch = &self->order.batches.items[i];
        loop_lanes* const lanes = &self->lanes.items[i];
        build_rows(lanes, batch, bodies, step);
        velocity_lanes a = velocities_gather(bodies, batch->slots_a);
        velocity_lanes b = velocities_gather(bodies, batch->slots_b);
        for (const loop_row* row = lanes->rows; row < lanes->rows + lanes->row_count; row++) {
            push(lanes, row, *row->impulse * row->side, &a, &b);
        }
        velocities_scatter(bodies, batch->slots_a, a);
        velocities_scatter(bodies, batch->slots_b, b);
    }
}

void loops_solve(solver_loops* self, solver_bodies* bodies, bool relax) {
    for (uint32_t i = 0; i < self->lanes.count; i++) {
        const scheduled_batch* const batch = &self->order.batches.items[i];
        const loop_lanes* const lanes = &self->lanes.items[i];
        velocity_lanes a = velocities_gather(bodies, batch->slots_a);
        velocity_lanes b = velocities_gather(bodies, batch->slots_b);
        for (const loop_row* row = lanes->rows; row < lanes->rows + lanes->row_count; row++) {
            const wide before = *row->impulse * row->side;
            const wide rate = row_end_rate(&row->end_a, row->direction, a) -
                              row_end_rate(&row->end_b, row->direction, b);
            const wide lag =
                (relax ? row->relaxed_rate : row->rate) - rate - row->softness * before;
            const wide after = wide_min(wide_max(before + row->mass * lag, row->least), row->most);
            *row->impulse = after * row->side;
            push(lanes, row, after - before, &a, &b);
        }
        velocities_scatter(bodies, batch->slots_a, a);
        velocities_scatter(bodies, batch->slots_b, b);
    }
}

void loops_record(solver_loops* self) {
    for (uint32_t i = 0; i < self->lanes.count; i++) {
        loop_lanes* const lanes = &self->lanes.items[i];
        wide3 impulse = {0};
        wide3 about_center = {0};
        for (const loop_row* row = lanes->rows; row < lanes->rows + lanes->row_count; row++) {
            impulse = wide3_along(impulse, row->direction, *row->impulse * row->side);
            about_center = wide3_along(about_center, row->end_a.torque, *row->impulse * row->side);
        }
        joint_lanes* const joints = &lanes->joint;
        joints->impulse = wide3_add(joints->impulse, impulse);
        joints->angular_impulse = wide3_add(
            joints->angular_impulse, wide3_add(about_center, wide3_cross(impulse, lanes->lever_a)));
    }
}

void loops_store(const solver_loops* self) {
    for (uint32_t i = 0; i < self->lanes.count; i++) {
        const scheduled_batch* const batch = &self->order.batches.items[i];
        for (uint32_t lane = 0; lane < batch->count; lane++) {
            joint_lanes_store(&self->lanes.items[i].joint, lane, batch->items[lane]);
        }
    }
}

void loops_free(solver_loops* self, const gpn_allocator* allocator) {
    schedule_free(&self->order, allocator);
    ARRAY_FREE(allocator, self->lanes);
}
