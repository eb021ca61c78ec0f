#include "dynamics/articulated/supports.h"

#include "dynamics/articulated/contact_lanes.h"

// A contact is heavily loaded when its impulse alone would change the link's speed by this much.
static const float HEAVY_LOAD = 0.2F;
static const float TOUCH_DISTANCE = 0.001F;
// A support that pulls its link by this much speed was a wrong guess.
static const float HARD_PULL = 1.0F;
// The whole tree keeps the speed with which a support lifts it out of the ground.
static const float MAX_LIFT_SPEED = 0.2F;
// Times the tree's mass, and at most times the link's: more would drown the link's free directions
// in rounding error.
static const float STIFFNESS = 3.0F;
static const float MAX_STIFFNESS = 2000.0F;

static float stiffness_of(const link_lanes* link, const solver_bodies* bodies, uint32_t lane) {
    const float own = bodies->blocks.items[link->block].mass[lane];
    const tree* const whole = link->batch->trees[lane];
    // A hand behind the link weighs in as well.
    return glm_min(STIFFNESS * glm_max(whole->mass, whole->held ? 20.0F * own : 0.0F),
                   MAX_STIFFNESS * own);
}

void supports_choose(solver_supports* self, solver_contacts* contacts, const solver_bodies* bodies,
                     substep step) {
    const contact_set* const ground = &contacts->against_ground;
    self->count = 0;
    for (uint32_t i = 0; i < ground->lanes.count; i++) {
        contact_lanes* const lanes = &ground->lanes.items[i];
        const scheduled_batch* const batch = &ground->order.batches.items[i];
        const wide_mask loaded = (lanes->impulses[NORMAL] * lanes->inverse_mass_a > HEAVY_LOAD) &
                                 (lanes->separation < TOUCH_DISTANCE);
        const wide_mask struck = (lanes->separation + lanes->opening_speed * step.seconds < 0.0F) &
                                 (lanes->opening_speed < -HEAVY_LOAD);
        const wide_mask wanted = loaded | struck;
        // The impulse of a support that has let go is far too large to start iterating from.
        lanes->impulses[NORMAL] = wide_where(~lanes->in_tree | (lanes->separation < TOUCH_DISTANCE),
                                             lanes->impulses[NORMAL]);
        lanes->in_tree = (wide_mask){0};
        if (!wide_any(wanted)) {
            continue;
        }
        const wide speeds = wide_at_most(contact_least_opening_speed(lanes, step), MAX_LIFT_SPEED);
        for (uint32_t lane = 0; lane < batch->count; lane++) {
            const uint32_t slot = batch->slots_a[lane];
            link_lanes* const link = bodies->blocks.items[slot / LANES].link;
            if (wanted[lane] && link) {
                self->items[self->count++] = (support){
                    lanes,       lane, slot, link, stiffness_of(link, bodies, slot % LANES),
                    speeds[lane]};
                lanes->in_tree[lane] = -1;
                lanes->impulses[NORMAL][lane] = 0.0F;
            }
        }
    }
}

// The support in every lane, with a mass in its link's lane alone.
typedef struct support_row {
    link_lanes* link;
    wide3 normal;
    wide3 torque; // About the centre of mass.
    wide mass;
    wide impulse;
} support_row;

WIDE_INLINE support_row row_of(const support* self) {
    support_row row = {
        .link = self->link,
        .normal = wide3_all(wide3_lane(&self->contacts->directions[NORMAL], self->lane)),
        .torque = wide3_all(wide3_lane(&self->contacts->ends_a[NORMAL].torque, self->lane)),
        .mass =
            wide_where(wide_lane_numbers() == (int32_t)(self->slot % LANES), wide_all(self->mass))};
    const velocity_lanes* const velocity = &row.link->velocity;
    row.impulse = row.mass * (self->speed - wide3_dot(row.normal, velocity->linear) -
                              wide3_dot(row.torque, velocity->angular));
    return row;
}

void supports_add_to_links(const solver_supports* self, const solver_bodies* bodies) {
    for (uint32_t i = 0; i < self->count; i++) {
        link_lanes* const link = self->items[i].link;
        if (!link->batch->unsolved) {
            continue;
        }
        if (!link->batch->saved) {
            batch_save(link->batch, bodies);
            link->batch->saved = true;
        }
        const support_row row = row_of(&self->items[i]);
        spatial_inertia* const inertia = &link->inertia;
        const wide3 torque = wide3_add(row.torque, wide3_cross(row.normal, link->lever));
        const wide3 heavy = wide3_scale(torque, row.mass);
        inertia->angular = symmetric_add_outer(inertia->angular, torque, row.mass);
        inertia->linear = symmetric_add_outer(inertia->linear, row.normal, row.mass);
        inertia->coupling =
            matrix_add(inertia->coupling, (wide_matrix){wide3_scale(heavy, row.normal.x),
                                                        wide3_scale(heavy, row.normal.y),
                                                        wide3_scale(heavy, row.normal.z)});
        link->impulse.linear = wide3_along(link->impulse.linear, row.normal, row.impulse);
        link->impulse.angular = wide3_along(link->impulse.angular, torque, row.impulse);
    }
}

bool supports_drop_pulling(solver_supports* self) {
    const uint32_t count = self->count;
    self->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const support item = self->items[i];
        const float impulse = row_of(&item).impulse[item.slot % LANES];
        if (impulse * item.contacts->inverse_mass_a[item.lane] < -HARD_PULL) {
            item.contacts->in_tree[item.lane] = 0;
            item.link->batch->unsolved = true;
        } else {
            self->items[self->count++] = item;
        }
    }
    return self->count < count;
}

void supports_report(const solver_supports* self) {
    for (uint32_t i = 0; i < self->count; i++) {
        const support* const item = &self->items[i];
        const wide impulse = wide_at_least(row_of(item).impulse, 0.0F);
        item->contacts->impulses[NORMAL][item->lane] = impulse[item->slot % LANES];
    }
}

void supports_record(const solver_supports* self) {
    for (uint32_t i = 0; i < self->count; i++) {
        const support_row row = row_of(&self->items[i]);
        row.link->carried = wide3_along(row.link->carried, row.normal, -row.impulse);
    }
}
