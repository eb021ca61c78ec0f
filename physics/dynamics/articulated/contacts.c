#include "dynamics/articulated/contacts.h"

#include "dynamics/articulated/contact_lanes.h"

// How much a soft contact yields, as a share of its impulse. It is also all that
// damps a light body under a heavy load, which starts to hop if this is under half of RECOVERY.
static const float SOFTNESS = 0.055F;

// The velocities of one batch while it is solved. `two_bodies` is a constant wherever this is
// used, so the compiler makes a version of each loop without body b.
typedef struct contact_pair {
    contact_lanes* lanes;
    velocity_lanes a;
    velocity_lanes b;
    bool two_bodies;
} contact_pair;

bool contacts_schedule(solver_contacts* self, solver_bodies* bodies, const solver_group* group,
                       const gpn_allocator* allocator) {
    uint32_t point_count = 0;
    self->bouncy = false;
    for (uint32_t i = 0; i < group->contact_count; i++) {
        const contact* const source = group->contacts[i];
        point_count += source->point_count;
        self->bouncy |= source->restitution > 0.0F;
        if (body_is_carried(source->b)) {
            bodies_add_one(bodies, source->b);
        }
    }
    contact_set* const between = &self->between_bodies;
    contact_set* const ground = &self->against_ground;
    const uint32_t slot_count = LANES * bodies->blocks.count;
    if (!schedule_begin(&between->order, allocator, slot_count, point_count) ||
        !schedule_begin(&ground->order, allocator, slot_count, point_count)) {
        return false;
    }
    // All first points, then all second ones: a batch then seldom waits for the one before.
    for (uint32_t point = 0; point < MANIFOLD_MAX_POINTS; point++) {
        for (uint32_t i = 0; i < group->contact_count; i++) {
            contact* const source = group->contacts[i];
            if (point < source->point_count) {
                const uint32_t slot_b = body_moves(source->b) ? source->b->index : 0;
                schedule_add(slot_b ? &between->order : &ground->order, source, point,
                             source->a->index, slot_b);
            }
        }
    }
    return ARRAY_RESIZE(allocator, between->lanes, between->order.batches.count) &&
           ARRAY_RESIZE(allocator, ground->lanes, ground->order.batches.count);
}

WIDE_INLINE contact_pair pair_open(const contact_set* set, uint32_t index,
                                   const solver_bodies* bodies, bool two_bodies) {
    const scheduled_batch* const batch = &set->order.batches.items[index];
    return (contact_pair){
        &set->lanes.items[index], velocities_gather(bodies, batch->slots_a),
        two_bodies ? velocities_gather(bodies, batch->slots_b) : (velocity_lanes){0}, two_bodies};
}

WIDE_INLINE void pair_close(const contact_pair* pair, const contact_set* set, uint32_t index,
                            solver_bodies* bodies) {
    const scheduled_batch* const batch = &set->order.batches.items[index];
    velocities_scatter(bodies, batch->slots_a, pair->a);
    if (pair->two_bodies) {
        velocities_scatter(bodies, batch->slots_b, pair->b);
    }
}

WIDE_INLINE wide pair_rate(const contact_pair* pair, uint32_t row) {
    const contact_lanes* const lanes = pair->lanes;
    const wide rate = row_end_rate(&lanes->ends_a[row], lanes->directions[row], pair->a);
    return pair->two_bodies
               ? rate - row_end_rate(&lanes->ends_b[row], lanes->directions[row], pair->b)
               : rate;
}

WIDE_INLINE void pair_push(contact_pair* pair, uint32_t row, wide impulse) {
    const contact_lanes* const lanes = pair->lanes;
    row_end_push(&lanes->ends_a[row], lanes->directions[row], lanes->inverse_mass_a, impulse,
                 &pair->a);
    if (pair->two_bodies) {
        row_end_push(&lanes->ends_b[row], lanes->directions[row], lanes->inverse_mass_b, -impulse,
                     &pair->b);
    }
}

WIDE_INLINE void pair_set_impulse(contact_pair* pair, uint32_t row, wide impulse) {
    const wide change = impulse - pair->lanes->impulses[row];
    pair->lanes->impulses[row] = impulse;
    pair_push(pair, row, change);
}

// An orthonormal basis without a branch (Duff and others, 2017).
WIDE_INLINE void complete_basis(wide3 directions[ROW_COUNT]) {
    const wide3 n = directions[NORMAL];
    const wide sign = wide_times_sign(wide_all(1.0F), n.z);
    const wide scale = -1.0F / (sign + n.z);
    const wide mixed = n.x * n.y * scale;
    directions[TANGENT] = (wide3){1.0F + sign * n.x * n.x * scale, sign * mixed, -sign * n.x};
    directions[BITANGENT] = (wide3){mixed, sign + n.y * n.y * scale, -n.y};
}

typedef struct contact_input {
    wide3 lever_a;
    wide3 lever_b;
    wide3 friction_impulse;
    wide restitution;
} contact_input;

WIDE_INLINE contact_input load_points(contact_lanes* lanes, const scheduled_batch* batch,
                                      bool two_bodies) {
    const void* contacts[LANES];
    const void* points[LANES];
    const void* bodies_a[LANES];
    const void* bodies_b[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint32_t from = lane < batch->count ? lane : 0;
        const contact* const source = contacts[lane] = batch->items[from];
        points[lane] = &source->points[batch->parts[from]];
        bodies_a[lane] = source->a;
        bodies_b[lane] = source->b;
    }
    const wide4 normal = wide4_read(contacts, offsetof(contact, normal));
    const wide4 place = wide4_read(points, offsetof(contact_point, lever));
    const wide4 impulse = wide4_read(points, offsetof(contact_point, friction_impulse));
    lanes->directions[NORMAL] = normal.xyz;
    lanes->friction = normal.w;
    lanes->separation = place.w;
    lanes->impulses[NORMAL] = impulse.w;
    const wide3 between = two_bodies ? wide3_sub(wide3_read(bodies_a, offsetof(rigid_body, center)),
                                                 wide3_read(bodies_b, offsetof(rigid_body, center)))
                                     : (wide3){0};
    return (contact_input){place.xyz, wide3_add(place.xyz, between), impulse.xyz,
                           wide_read(contacts, offsetof(contact, restitution))};
}

WIDE_INLINE void prepare_batch(contact_set* set, uint32_t index, const solver_bodies* bodies,
                               bool two_bodies, bool bouncy) {
    const scheduled_batch* const batch = &set->order.batches.items[index];
    contact_lanes* const lanes = &set->lanes.items[index];
    const contact_input input = load_points(lanes, batch, two_bodies);
    complete_basis(lanes->directions);
    lanes->impulses[TANGENT] = wide3_dot(input.friction_impulse, lanes->directions[TANGENT]);
    lanes->impulses[BITANGENT] = wide3_dot(input.friction_impulse, lanes->directions[BITANGENT]);
    lanes->step_impulse = (wide){0};

    const mobility_lanes a = mobilities_gather(bodies, batch->slots_a);
    const mobility_lanes b =
        two_bodies ? mobilities_gather(bodies, batch->slots_b) : (mobility_lanes){0};
    lanes->inverse_mass_a = a.inverse_mass;
    lanes->inverse_mass_b = b.inverse_mass;
    const wide inverse_mass = wide_at_least(a.inverse_mass + b.inverse_mass, 1e-20F);
    wide response[ROW_COUNT];
    for (uint32_t row = 0; row < ROW_COUNT; row++) {
        const wide3 direction = lanes->directions[row];
        response[row] = inverse_mass + row_end_prepare(&lanes->ends_a[row], &a,
                                                       wide3_cross(input.lever_a, direction));
        if (two_bodies) {
            response[row] +=
                row_end_prepare(&lanes->ends_b[row], &b, wide3_cross(input.lever_b, direction));
        }
    }
    const wide used = wide_where(a.inverse_mass > 0.0F, wide_all(1.0F));
    lanes->softness = SOFTNESS * response[NORMAL];
    lanes->normal_mass = used / response[NORMAL];
    lanes->soft_mass = used / (response[NORMAL] + lanes->softness);
    // One mass for both tangents, so that friction opposes the sliding exactly.
    lanes->friction_mass = used / wide_max(response[TANGENT], response[BITANGENT]);
    lanes->in_tree = (wide_mask){0};
    lanes->restitution = input.restitution;
    lanes->opening_speed = (wide){0};
    if (bouncy || !two_bodies) {
        const contact_pair pair = pair_open(set, index, bodies, two_bodies);
        lanes->opening_speed = pair_rate(&pair, NORMAL);
    }
    lanes->arrival_speed = -lanes->opening_speed;
}

WIDE_KERNEL void contacts_prepare(solver_contacts* self, const solver_bodies* bodies) {
    for (uint32_t i = 0; i < self->between_bodies.lanes.count; i++) {
        prepare_batch(&self->between_bodies, i, bodies, true, self->bouncy);
    }
    for (uint32_t i = 0; i < self->against_ground.lanes.count; i++) {
        prepare_batch(&self->against_ground, i, bodies, false, self->bouncy);
    }
}

WIDE_INLINE void warm_start(contact_pair* pair) {
    pair_push(pair, NORMAL, pair->lanes->impulses[NORMAL]);
    pair_push(pair, TANGENT, pair->lanes->impulses[TANGENT]);
    pair_push(pair, BITANGENT, pair->lanes->impulses[BITANGENT]);
}

WIDE_INLINE void solve_friction(contact_pair* pair) {
    const contact_lanes* const lanes = pair->lanes;
    const wide first = lanes->impulses[TANGENT] - lanes->friction_mass * pair_rate(pair, TANGENT);
    const wide second =
        lanes->impulses[BITANGENT] - lanes->friction_mass * pair_rate(pair, BITANGENT);
    const wide scale = wide_shrink_to(wide_sqrt(first * first + second * second),
                                      lanes->friction * lanes->impulses[NORMAL]);
    pair_set_impulse(pair, TANGENT, first * scale);
    pair_set_impulse(pair, BITANGENT, second * scale);
}

WIDE_INLINE void solve_normal(contact_pair* pair, wide mass, wide least_speed) {
    const contact_lanes* const lanes = pair->lanes;
    const wide change = wide_where(~lanes->in_tree, mass) * (least_speed - pair_rate(pair, NORMAL));
    pair_set_impulse(pair, NORMAL, wide_at_least(lanes->impulses[NORMAL] + change, 0.0F));
}

WIDE_INLINE void solve_soft(contact_pair* pair, substep step) {
    const contact_lanes* const lanes = pair->lanes;
    const wide_mask touching = lanes->separation <= 0.0F;
    const wide yield = wide_where(touching, lanes->softness * lanes->impulses[NORMAL]);
    solve_normal(pair, wide_select(touching, lanes->soft_mass, lanes->normal_mass),
                 contact_least_opening_speed(lanes, step) - yield);
    solve_friction(pair);
}

WIDE_INLINE void follow(const contact_pair* pair, substep step) {
    pair->lanes->opening_speed = pair_rate(pair, NORMAL);
    pair->lanes->arrival_speed = wide_max(pair->lanes->arrival_speed, -pair->lanes->opening_speed);
    pair->lanes->separation += pair->lanes->opening_speed * step.seconds;
}

WIDE_INLINE void relax(contact_pair* pair, substep step) {
    contact_lanes* const lanes = pair->lanes;
    solve_normal(pair, lanes->normal_mass, wide_at_least(lanes->separation, 0.0F) * -step.rate);
    solve_friction(pair);
    lanes->step_impulse += lanes->impulses[NORMAL];
}

// The impulse is not kept for the next step's start: a bounce is over at once.
WIDE_INLINE void bounce(contact_pair* pair) {
    contact_lanes* const lanes = pair->lanes;
    const wide speed = lanes->restitution * lanes->arrival_speed;
    const wide wanted = lanes->normal_mass * (speed - pair_rate(pair, NORMAL));
    const wide_mask bounces =
        (speed > 0.0F) & (lanes->arrival_speed > MIN_BOUNCE_SPEED) & (lanes->step_impulse > 0.0F);
    const wide impulse = wide_where(bounces, wide_max(wanted, -0.99F * lanes->step_impulse));
    pair_push(pair, NORMAL, impulse);
    lanes->step_impulse += impulse;
}

typedef enum contact_pass { WARM_START, SOLVE, FOLLOW, RELAX, BOUNCE } contact_pass;

WIDE_INLINE void run_on_set(contact_set* set, solver_bodies* bodies, bool two_bodies,
                            contact_pass pass, substep step) {
    for (uint32_t i = 0; i < set->lanes.count; i++) {
        contact_pair pair = pair_open(set, i, bodies, two_bodies);
        switch (pass) {
        case WARM_START:
            warm_start(&pair);
            break;
        case SOLVE:
            solve_soft(&pair, step);
            break;
        case FOLLOW:
            follow(&pair, step);
            continue;
        case RELAX:
            relax(&pair, step);
            break;
        case BOUNCE:
            bounce(&pair);
            break;
        }
        pair_close(&pair, set, i, bodies);
    }
}

// The ground comes last, so that it has the last word.
WIDE_INLINE void run(solver_contacts* self, solver_bodies* bodies, contact_pass pass,
                     substep step) {
    run_on_set(&self->between_bodies, bodies, true, pass, step);
    run_on_set(&self->against_ground, bodies, false, pass, step);
}

WIDE_KERNEL void contacts_warm_start(solver_contacts* self, solver_bodies* bodies) {
    run(self, bodies, WARM_START, (substep){0});
}

WIDE_KERNEL void contacts_solve(solver_contacts* self, solver_bodies* bodies, substep step) {
    run(self, bodies, SOLVE, step);
}

WIDE_KERNEL void contacts_relax(solver_contacts* self, solver_bodies* bodies, substep step) {
    run(self, bodies, FOLLOW, step);
    run(self, bodies, RELAX, step);
}

void contacts_bounce(solver_contacts* self, solver_bodies* bodies) {
    // The points of a flat face need a few rounds to agree.
    for (uint32_t round = 0; round < 4 && self->bouncy; round++) {
        run(self, bodies, BOUNCE, (substep){0});
    }
}

static void store_set(const contact_set* set) {
    for (uint32_t i = 0; i < set->lanes.count; i++) {
        const scheduled_batch* const batch = &set->order.batches.items[i];
        const contact_lanes* const lanes = &set->lanes.items[i];
        const wide3 friction =
            wide3_along(wide3_scale(lanes->directions[TANGENT], lanes->impulses[TANGENT]),
                        lanes->directions[BITANGENT], lanes->impulses[BITANGENT]);
        for (uint32_t lane = 0; lane < batch->count; lane++) {
            contact_point* const point =
                &((contact*)batch->items[lane])->points[batch->parts[lane]];
            point->friction_impulse = wide3_lane(&friction, lane);
            point->normal_impulse = lanes->impulses[NORMAL][lane];
            point->step_impulse = lanes->step_impulse[lane];
        }
    }
}

void contacts_store(const solver_contacts* self) {
    store_set(&self->between_bodies);
    store_set(&self->against_ground);
}

void contacts_free(solver_contacts* self, const gpn_allocator* allocator) {
    schedule_free(&self->between_bodies.order, allocator);
    schedule_free(&self->against_ground.order, allocator);
    ARRAY_FREE(allocator, self->between_bodies.lanes);
    ARRAY_FREE(allocator, self->against_ground.lanes);
}
