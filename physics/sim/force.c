#include "sim/force.h"

void force_add(simulation* sim, const sim_body* body, vec3s force, vec3s torque, vec3s point,
               float seconds) {
    const rigid_body* const rigid = body->rigid;
    const lasting_force added = {
        .body = body->id,
        .ticks_left = (uint64_t)fmax(round((double)seconds * sim->tick_hz), 1.0),
        .force = force,
        .torque = torque,
        .lever = quat_unrotate(rigid->pose.rotation, glms_vec3_sub(point, body_center(rigid)))};
    if (rigid->enabled && !ARRAY_PUSH(sim->allocator, sim->forces, added)) {
        simulation_warn(sim, "a force on '%s' was dropped: out of memory", body->name);
    }
}

void forces_prune(simulation* sim) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sim->forces.count; i++) {
        const lasting_force* const next = &sim->forces.items[i];
        const sim_body* const body = id_table_find(&sim->bodies, next->body);
        if (next->ticks_left > 0 && body && body->rigid->enabled) {
            sim->forces.items[kept++] = *next;
        }
    }
    sim->forces.count = kept;
}

void forces_apply(simulation* sim) {
    for (uint32_t i = 0; i < sim->forces.count; i++) {
        lasting_force* const next = &sim->forces.items[i];
        const sim_body* const body = id_table_find(&sim->bodies, next->body);
        if (body) {
            const vec3s lever = quat_rotate(body->rigid->pose.rotation, next->lever);
            body_apply_load(body->rigid, next->force,
                            glms_vec3_add(next->torque, glms_vec3_cross(lever, next->force)));
        }
        next->ticks_left--;
    }
    forces_prune(sim);
}
