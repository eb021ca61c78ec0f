#include "dynamics/joint.h"

#include "dynamics/world.h"

static void set_range(joint* self, uint32_t axis, float lower, float upper) {
    const bool unlimited = lower <= -GLM_PIf && upper >= GLM_PIf;
    self->lower[axis] = unlimited ? -UNLIMITED : lower;
    self->upper[axis] = unlimited ? UNLIMITED : upper;
}

static void set_limits(joint* self, gpn_joint_type type, gpn_joint_limits limits) {
    if (type != GPN_JOINT_FIXED) {
        set_range(self, AXIS_TURN, limits.twist_min, limits.twist_max);
    }
    if (type == GPN_JOINT_SPHERICAL) {
        set_range(self, AXIS_TURN + 1, -limits.swing_y, limits.swing_y);
        set_range(self, AXIS_TURN + 2, -limits.swing_z, limits.swing_z);
        self->cone = fminf(limits.swing_y, limits.swing_z) > 0.0F &&
                     fmaxf(limits.swing_y, limits.swing_z) < GLM_PIf;
    }
}

// A typical moment of inertia of the body about the anchor.
static float swing_inertia(const rigid_body* body, pose frame) {
    if (body->motion != GPN_MOTION_DYNAMIC) {
        return UNLIMITED;
    }
    return 0.5F * glms_mat3_trace(body->mass.inertia) +
           body->mass.mass * glms_vec3_norm2(frame.position);
}

static void note_change(const joint* self) {
    body_wake(self->a);
    body_wake(self->b);
    self->a->world->trees_outdated = true;
}

joint* joint_create(dynamics* world, const joint_def* def) {
    joint* const self = memory_allocate(world->allocator, 1, sizeof *self);
    const bool collide = def->collide || !def->b;
    if (!self || !ARRAY_RESERVE(world->allocator, world->joints, world->joints.count + 1) ||
        (!collide && !collider_ignore(def->a->collider, def->b->collider))) {
        memory_release(world->allocator, self);
        return NULL;
    }
    *self = (joint){.a = def->a,
                    .b = def->b ? def->b : &world->ground,
                    .frame_a = def->frame_a,
                    .frame_b = def->frame_b,
                    .collide = collide};
    self->frame_a.position = glms_vec3_sub(def->frame_a.position, self->a->mass.center);
    self->frame_b.position = glms_vec3_sub(def->frame_b.position, self->b->mass.center);
    self->viscosity = def->damping * fminf(swing_inertia(self->a, self->frame_a),
                                           swing_inertia(self->b, self->frame_b));
    set_limits(self, def->type, def->limits);
    world->joints.items[world->joints.count++] = self;
    note_change(self);
    return self;
}

void joint_destroy(joint* self) {
    dynamics* const world = self->a->world;
    note_change(self);
    if (!self->collide) {
        collider_unignore(self->a->collider, self->b->collider);
    }
    LIST_REMOVE(world->joints, self);
    memory_release(world->allocator, self);
}
