#include "dynamics/hash.h"

#include "base/hash.h"
#include "dynamics/quickstep/solver.h"

static uint64_t hash_body(uint64_t hash, const rigid_body* body) {
    const vec3s vectors[] = {body->center, body->velocity, body->angular_velocity, body->force,
                             body->torque};
    const float values[] = {body->friction,     body->restitution,  body->linear_drag,
                            body->angular_drag, body->max_spin,     body->lent_inertia,
                            body->rest_seconds, body->laden_seconds};
    const uint32_t numbers[] = {body->motion,  body->asleep,     body->enabled,
                                body->arrived, body->has_target, body->extra_iterations};
    hash = HASH_VALUE(HASH_VALUE(HASH_VALUE(hash, vectors), values), numbers);
    hash = hash_pose(hash_pose(HASH_VALUE(hash, body->mass), body->pose), body->rest_pose);
    return body->has_target ? hash_pose(hash, body->target) : hash;
}

// A body's address differs from run to run, so its place stands for it.
static uint64_t hash_pair(uint64_t hash, const rigid_body* a, const rigid_body* b) {
    return hash_pose(hash_pose(hash, a->pose), b->pose);
}

static uint64_t hash_joint(uint64_t hash, const joint* self) {
    const float values[] = {self->viscosity, self->twist_reference, self->tension};
    const bool flags[] = {self->cone, self->radial, self->collide, self->iterated};
    hash = hash_pose(hash_pose(hash_pair(hash, self->a, self->b), self->frame_a), self->frame_b);
    hash = HASH_VALUE(HASH_VALUE(HASH_VALUE(hash, self->lower), self->upper), self->motors);
    hash = HASH_VALUE(HASH_VALUE(hash, self->limit_impulses), self->motor_impulses);
    return HASH_VALUE(HASH_VALUE(HASH_VALUE(hash, self->load), values), flags);
}

static uint64_t hash_contacts(uint64_t hash, const contact_list* list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const contact* const next = &list->items[i];
        hash = hash_block(hash_number(hash, next->key), next->points,
                          next->point_count * sizeof(contact_point));
    }
    return hash;
}

uint64_t dynamics_hash(const dynamics* world) {
    const dynamics_def* const settings = &world->settings;
    const uint64_t numbers[] = {settings->solver, settings->seed, settings->sleep,
                                world->quickstep ? quickstep_seed(world->quickstep) : 0};
    uint64_t hash = HASH_VALUE(HASH_VALUE(0, numbers), settings->gravity);
    hash = HASH_VALUE(hash, settings->step_seconds);
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        hash = hash_body(hash, world->bodies.items[i]);
    }
    for (uint32_t i = 0; i < world->joints.count; i++) {
        hash = hash_joint(hash, world->joints.items[i]);
    }
    for (uint32_t i = 0; i < world->grips.count; i++) {
        hash = HASH_VALUE(hash, world->grips.items[i]->tension);
    }
    return hash_contacts(hash_contacts(hash, &world->contacts), &world->sleeping_contacts);
}
