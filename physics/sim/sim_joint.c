#include "sim/sim_joint.h"

#include "dynamics/joint.h"

#include <inttypes.h>

typedef struct sim_joint {
    joint* constraint;
    joint_def def; // Kept, to make the joint again on a piece.
} sim_joint;

static void abandon(simulation* sim, uint64_t id, const char* cause) {
    simulation_warn(sim, "joint %" PRIu64 " was dropped: %s", id, cause);
    sim_joint_destroy(sim, id);
}

void sim_joint_create(simulation* sim, uint64_t id, const joint_plan* plan) {
    const sim_body* const a = id_table_find(&sim->bodies, plan->a);
    const sim_body* const b = id_table_find(&sim->bodies, plan->b);
    if (!a || (plan->b != 0 && !b)) {
        abandon(sim, id, "one of its bodies is gone");
        return;
    }
    sim_joint* const made = memory_allocate_zeroed(sim->allocator, 1, sizeof *made);
    if (!made || !id_table_insert(sim->allocator, &sim->joints, id, made)) {
        memory_release(sim->allocator, made);
        abandon(sim, id, "out of memory");
        return;
    }
    made->def = (joint_def){.a = a->rigid,
                            .b = b ? b->rigid : NULL,
                            .frame_a = pose_relative(a->rigid->pose, plan->frame),
                            .frame_b = b ? pose_relative(b->rigid->pose, plan->frame) : plan->frame,
                            .axes = joint_axes_of(plan->type, plan->limits),
                            .collide = plan->collide};
    made->constraint = joint_create(sim->dynamics, &made->def);
    if (!made->constraint) {
        abandon(sim, id, "out of memory");
    }
}

void sim_joint_destroy(simulation* sim, uint64_t id) {
    sim_joint* const found = id_table_find(&sim->joints, id);
    if (found && found->constraint) {
        joint_destroy(found->constraint);
    }
    id_table_remove(&sim->joints, id);
    memory_release(sim->allocator, found);
    sim->host.retire(sim->host.user, id);
}

static bool is_attached(const sim_joint* self, const sim_body* body) {
    return self->def.a == body->rigid || self->def.b == body->rigid;
}

void sim_joints_detach(simulation* sim, const sim_body* body) {
    for (uint32_t i = sim->joints.count; i-- > 0;) {
        if (is_attached(sim->joints.items[i].object, body)) {
            sim_joint_destroy(sim, sim->joints.items[i].id);
        }
    }
}

void sim_joints_transfer(simulation* sim, const body_split* split) {
    for (uint32_t i = sim->joints.count; i-- > 0;) {
        sim_joint* const moved = sim->joints.items[i].object;
        if (!is_attached(moved, split->whole)) {
            continue;
        }
        if (moved->def.a == split->whole->rigid) {
            moved->def.a = body_split_carry(split, &moved->def.frame_a)->rigid;
        } else {
            moved->def.b = body_split_carry(split, &moved->def.frame_b)->rigid;
        }
        joint_destroy(moved->constraint);
        moved->constraint = joint_create(sim->dynamics, &moved->def);
        if (!moved->constraint) {
            abandon(sim, sim->joints.items[i].id, "out of memory");
        }
    }
}
