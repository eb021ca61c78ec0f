#include "dynamics/joint_lanes.h"
#include "dynamics/quickstep/mirror.h"

static const float ANCHOR_RECOVERY = 0.6F;
static const float LIMIT_RECOVERY = 0.2F;

// `on_a` is in the world, but ODE takes `on_b` in the frame of body b.
static dJointID add_ball(ode_mirror* mirror, dBodyID a, dBodyID b, vec3s on_a, vec3s on_b) {
    dJointID ball = dJointCreateBall(mirror->id, mirror->rows);
    dJointAttach(ball, a, b);
    dJointSetBallAnchor(ball, on_a.x, on_a.y, on_a.z);
    dJointSetBallAnchor2(ball, on_b.x, on_b.y, on_b.z);
    return ball;
}

// One angular row in user mode: ODE's Euler mode fails past a quarter turn of swing.
static dJointID add_turn_row(ode_mirror* mirror, dBodyID a, dBodyID b, vec3s direction) {
    dJointID row = dJointCreateAMotor(mirror->id, mirror->rows);
    dJointAttach(row, a, b);
    dJointSetAMotorNumAxes(row, 1);
    dJointSetAMotorAxis(row, 0, 0, direction.x, direction.y, direction.z);
    return row;
}

// The impulse is weight * (rate - the rate that the row ends with).
static void set_turn_spring(const ode_mirror* mirror, dJointID row, float weight, float rate,
                            float max_torque) {
    dJointSetAMotorParam(row, dParamVel, rate);
    dJointSetAMotorParam(row, dParamFMax, max_torque);
    dJointSetAMotorParam(row, dParamCFM, mirror->seconds / weight);
}

typedef struct joint_geometry {
    joint_lanes lanes;
    vec3s anchors_a[LANES];
    vec3s anchors_b[LANES];
    axes_state turns;
    limit_row turn_limits[3];
} joint_geometry;

static void measure(const ode_mirror* mirror, joint* const joints[LANES],
                    joint_geometry* geometry) {
    rigid_body* children[LANES];
    wide_quat frames_a = {0};
    wide_quat frames_b = {0};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const joint* const source = joints[lane];
        const pose a = pose_compose(mirror_of(mirror, source->a)->now.pose, source->frame_a);
        const pose b = pose_compose(mirror_of(mirror, source->b)->now.pose, source->frame_b);
        children[lane] = source->a;
        geometry->anchors_a[lane] = a.position;
        geometry->anchors_b[lane] = b.position;
        wide_quat_set_lane(&frames_a, lane, a.rotation);
        wide_quat_set_lane(&frames_b, lane, b.rotation);
    }
    joint_lanes_load(&geometry->lanes, joints, children, false);
    joint_measure_turns(&geometry->lanes, &frames_a, &frames_b, &geometry->turns);
    joint_turn_limits(&geometry->lanes, &geometry->turns, geometry->turn_limits);
}

// Damping and dry friction together, as the torque with which a motor brakes the joint.
static void add_brake(ode_mirror* mirror, const joint* source) {
    const mirrored_body* const a = mirror_of(mirror, source->a);
    const mirrored_body* const b = mirror_of(mirror, source->b);
    const float spin = glms_vec3_distance(a->now.angular_velocity, b->now.angular_velocity);
    const mat3s axes = glms_quat_mat3(a->now.pose.rotation);
    dJointID brake = dJointCreateAMotor(mirror->id, mirror->rows);
    dJointAttach(brake, a->id, b->id);
    dJointSetAMotorNumAxes(brake, 3);
    for (int axis = 0; axis < 3; axis++) {
        dJointSetAMotorAxis(brake, axis, 0, axes.col[axis].x, axes.col[axis].y, axes.col[axis].z);
        dJointSetAMotorParam(brake, dParamFMax + dParamGroup * axis,
                             source->viscosity * (spin + DRY_FRICTION_SPIN));
    }
}

static void add_joint(ode_mirror* mirror, const joint* source, const joint_geometry* geometry,
                      uint32_t lane) {
    dBodyID a = mirror_of(mirror, source->a)->id;
    dBodyID b = mirror_of(mirror, source->b)->id;
    dJointID ball = add_ball(mirror, a, b, geometry->anchors_a[lane], source->frame_b.position);
    dJointSetBallParam(ball, dParamERP, ANCHOR_RECOVERY);
    if (source->viscosity > 0.0F) {
        add_brake(mirror, source);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        const limit_row* const limit = &geometry->turn_limits[axis];
        const vec3s direction = wide3_lane(&limit->direction, lane);
        if (limit->gap[lane] <= 0.0F && glms_vec3_norm2(direction) > 1e-6F) {
            dJointID row = add_turn_row(mirror, a, b, direction);
            dJointSetAMotorAngle(row, 0, limit->gap[lane] / glms_vec3_norm(direction));
            dJointSetAMotorParam(row, dParamLoStop, 0.0);
            dJointSetAMotorParam(row, dParamHiStop, limit->locked[lane] ? 0.0 : dInfinity);
            dJointSetAMotorParam(row, dParamStopERP, LIMIT_RECOVERY);
        }
    }
}

void mirror_add_joints(ode_mirror* mirror, const solver_group* group) {
    for (uint32_t first = 0; first < group->joint_count; first += LANES) {
        joint* joints[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            joints[lane] = group->joints[first + lane < group->joint_count ? first + lane : first];
        }
        joint_geometry geometry;
        measure(mirror, joints, &geometry);
        for (uint32_t lane = 0; lane < LANES && first + lane < group->joint_count; lane++) {
            add_joint(mirror, joints[lane], &geometry, lane);
        }
    }
}

void mirror_add_grip(ode_mirror* mirror, const grip* held, float elapsed) {
    const mirrored_body* const body = mirror_of(mirror, held->body);
    const grip_spring spring = grip_make_spring(held, &body->now, elapsed, mirror->seconds);
    if (spring.mass > 0.0F) {
        // With an ERP of 1, an anchor one substep ahead asks for the spring's velocity.
        const vec3s point = glms_vec3_add(body->now.pose.position, spring.lever);
        dJointID ball = add_ball(mirror, body->id, NULL, point,
                                 vec3_along(point, spring.velocity, mirror->seconds));
        dJointSetBallParam(ball, dParamERP, 1.0);
        dJointSetBallParam(ball, dParamCFM, mirror->seconds / spring.mass);
    }
    const mat3s axes = glms_quat_mat3(body->now.pose.rotation);
    for (uint32_t axis = 0; axis < 3 && spring.inertia_scale > 0.0F; axis++) {
        set_turn_spring(mirror, add_turn_row(mirror, body->id, NULL, axes.col[axis]),
                        spring.inertia_scale * held->body->mass.inertia.raw[axis][axis],
                        glms_vec3_dot(spring.angular_velocity, axes.col[axis]), INFINITY);
    }
}
