#include "dynamics/articulated/bodies.h"

#include <string.h>

bool bodies_begin(solver_bodies* self, const gpn_allocator* allocator, uint32_t most_blocks) {
    const size_t blocks = (size_t)most_blocks + 1;
    if (!ARRAY_RESERVE(allocator, self->blocks, blocks) ||
        !ARRAY_RESERVE(allocator, self->velocities, 2 * LANES * blocks) ||
        !ARRAY_RESERVE(allocator, self->kicks, 2 * LANES * blocks) ||
        !ARRAY_RESERVE(allocator, self->mobilities, 2 * LANES * blocks)) {
        return false;
    }
    self->blocks.count = 1;
    self->shared_block = 0;
    self->blocks.items[0] = (body_block){.rotation.w = wide_all(1.0F), .count = LANES};
    memset(self->velocities.items, 0, sizeof(quad) * 2 * LANES);
    memset(self->mobilities.items, 0, sizeof(quad) * 2 * LANES);
    return true;
}

uint32_t bodies_add_block(solver_bodies* self, rigid_body* const owners[LANES], uint32_t count) {
    const uint32_t index = self->blocks.count++;
    body_block* const block = &self->blocks.items[index];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        block->owners[lane] = owners[lane < count ? lane : 0];
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        owners[lane]->index = index * LANES + lane;
    }
    block->count = count;
    block->link = NULL;
    return index;
}

void bodies_add_one(solver_bodies* self, rigid_body* body) {
    body_block* const block = &self->blocks.items[self->shared_block];
    if (block->count == LANES) {
        self->shared_block = bodies_add_block(self, (rigid_body* [LANES]){body}, 1);
    } else {
        block->owners[block->count] = body;
        body->index = self->shared_block * LANES + block->count++;
    }
}

static wide_symmetric read_inertia(const void* const owners[LANES]) {
    const wide3 x = wide3_read(owners, offsetof(rigid_body, mass.inertia.m00));
    const wide3 y = wide3_read(owners, offsetof(rigid_body, mass.inertia.m10));
    const wide zz = wide_read(owners, offsetof(rigid_body, mass.inertia.m22));
    return (wide_symmetric){x.x, y.y, zz, x.y, x.z, y.z};
}

static void load_block(solver_bodies* self, uint32_t index, vec3s gravity, float seconds) {
    body_block* const block = &self->blocks.items[index];
    const void* owners[LANES];
    wide pushed = {0};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const rigid_body* const body = owners[lane] = block->owners[lane];
        pushed[lane] = body_is_free(body) ? 1.0F : 0.0F;

        quad* const velocity = &self->velocities.items[2 * (index * LANES + lane)];
        const vec3s spin = body->angular_velocity;
        velocity[0] = body->enabled ? (quad){body->velocity.x, body->velocity.y, body->velocity.z}
                                    : (quad){0};
        velocity[1] = body->enabled ? (quad){spin.x, spin.y, spin.z} : (quad){0};
    }
    const wide_symmetric local = read_inertia(owners);
    block->center = wide3_read(owners, offsetof(rigid_body, center));
    block->rotation = wide_quat_read(owners, offsetof(rigid_body, pose.rotation));
    block->mass = pushed * wide_read(owners, offsetof(rigid_body, mass.mass));
    block->inertia = symmetric_rotate(local, matrix_of_rotation(block->rotation));
    block->lent_inertia = wide_read(owners, offsetof(rigid_body, lent_inertia));
    block->least_inertia = wide_min(local.xx, wide_min(local.yy, local.zz));

    const wide mass = block->mass + (1.0F - pushed);
    const wide_symmetric inverse = symmetric_scale(
        symmetric_invert(symmetric_add_diagonal(block->inertia, 1.0F - pushed)), pushed);
    uint32_t slots[LANES];
    slots_of_block(index, slots);
    wide4_scatter(self->mobilities.items, 2, slots,
                  (wide4){{inverse.xx, inverse.yy, inverse.zz}, pushed / mass});
    wide4_scatter(self->mobilities.items + 1, 2, slots,
                  (wide4){{inverse.xy, inverse.xz, inverse.yz}, inverse.yz});

    const wide3 acceleration = wide3_along(
        wide3_all(gravity), wide3_read(owners, offsetof(rigid_body, force)), 1.0F / mass);
    const wide3 torque = wide3_read(owners, offsetof(rigid_body, torque));
    wide4_scatter(self->kicks.items, 2, slots,
                  (wide4){.xyz = wide3_scale(acceleration, pushed * seconds)});
    wide4_scatter(self->kicks.items + 1, 2, slots,
                  (wide4){.xyz = wide3_scale(symmetric_apply(inverse, torque), wide_all(seconds))});
}

WIDE_KERNEL void bodies_load(solver_bodies* self, vec3s gravity, float seconds) {
    for (uint32_t index = 1; index < self->blocks.count; index++) {
        load_block(self, index, gravity, seconds);
    }
}

WIDE_KERNEL void bodies_accelerate(solver_bodies* self) {
    for (uint32_t i = 2 * LANES; i < 2 * LANES * self->blocks.count; i++) {
        self->velocities.items[i] += self->kicks.items[i];
    }
}

WIDE_KERNEL void bodies_integrate(solver_bodies* self, float seconds) {
    for (uint32_t index = 1; index < self->blocks.count; index++) {
        body_block* const block = &self->blocks.items[index];
        const velocity_lanes velocity = velocities_of_block(self, index);
        block->center = wide3_along(block->center, velocity.linear, wide_all(seconds));
        block->rotation =
            wide_quat_turned(block->rotation, wide3_scale(velocity.angular, wide_all(seconds)));
    }
}

void bodies_store(const solver_bodies* self) {
    for (uint32_t index = 1; index < self->blocks.count; index++) {
        const body_block* const block = &self->blocks.items[index];
        for (uint32_t lane = 0; lane < block->count; lane++) {
            rigid_body* const body = block->owners[lane];
            if (!body_is_free(body)) {
                continue;
            }
            const quad* const velocity = &self->velocities.items[2 * (index * LANES + lane)];
            body->velocity = vec3_of(velocity[0][0], velocity[0][1], velocity[0][2]);
            body->angular_velocity = vec3_of(velocity[1][0], velocity[1][1], velocity[1][2]);
            body->lent_inertia = block->link ? block->lent_inertia[lane] : 0.0F;
            body_place_center(body, wide3_lane(&block->center, lane),
                              wide_quat_lane(&block->rotation, lane));
        }
    }
}

void bodies_free(solver_bodies* self, const gpn_allocator* allocator) {
    ARRAY_FREE(allocator, self->blocks);
    ARRAY_FREE(allocator, self->velocities);
    ARRAY_FREE(allocator, self->mobilities);
    ARRAY_FREE(allocator, self->kicks);
}
