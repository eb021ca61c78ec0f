#include "dynamics/island.h"

// Small islands are packed into groups of about this many bodies: enough to fill the lanes, and
// few enough to stay in the cache through all substeps.
enum { GROUP_BODIES = 256 };

uint32_t island_join(island* islands, uint32_t a, uint32_t b) {
    const uint32_t root_a = island_root(islands, a);
    const uint32_t root_b = island_root(islands, b);
    const uint32_t root = root_a < root_b ? root_a : root_b;
    if (root_a != root_b) {
        island* const merged = &islands[root_a + root_b - root];
        merged->parent = root;
        islands[root].body_count += merged->body_count;
        if (merged->extra_iterations > islands[root].extra_iterations) {
            islands[root].extra_iterations = merged->extra_iterations;
        }
    }
    return root;
}

static void join_bodies(dynamics* world, const rigid_body* a, const rigid_body* b) {
    if (body_is_awake(a) && body_is_awake(b)) {
        island_join(world->islands.items, a->index, b->index);
    }
}

static void connect(dynamics* world) {
    world->awake.count = 0;
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        rigid_body* const body = world->bodies.items[i];
        if (body_is_awake(body)) {
            body->index = world->awake.count++;
            world->awake.items[body->index] = body;
            world->islands.items[body->index] = (island){.parent = body->index,
                                                         .body_count = 1,
                                                         .extra_iterations = body->extra_iterations,
                                                         .rest_seconds = INFINITY};
        }
    }
    for (uint32_t i = 0; i < world->joints.count; i++) {
        join_bodies(world, world->joints.items[i]->a, world->joints.items[i]->b);
    }
    for (uint32_t i = 0; i < world->contacts.count; i++) {
        join_bodies(world, world->contacts.items[i].a, world->contacts.items[i].b);
    }
}

static bool find_group(dynamics* world, island* self) {
    self->group = world->groups.count;
    for (uint32_t i = world->groups.count; i-- > 0;) {
        const solver_group* const group = &world->groups.items[i];
        if (group->extra_iterations == self->extra_iterations) {
            self->group = group->body_count < GROUP_BODIES ? i : self->group;
            break;
        }
    }
    if (self->group == world->groups.count &&
        !ARRAY_PUSH(world->allocator, world->groups,
                    (solver_group){.extra_iterations = self->extra_iterations})) {
        return false;
    }
    world->groups.items[self->group].body_count += self->body_count;
    return true;
}

static solver_group* group_of(const dynamics* world, const rigid_body* body) {
    return &world->groups.items[world->islands.items[body->index].group];
}

static solver_group* group_of_joint(const dynamics* world, const joint* self) {
    return group_of(world, body_is_awake(self->a) ? self->a : self->b);
}

// Gives each group its stretch of the three shared lists, still empty.
static void share_out_lists(dynamics* world) {
    for (uint32_t i = 0; i < world->joints.count; i++) {
        if (joint_is_awake(world->joints.items[i])) {
            group_of_joint(world, world->joints.items[i])->joint_count++;
        }
    }
    for (uint32_t i = 0; i < world->contacts.count; i++) {
        group_of(world, world->contacts.items[i].a)->contact_count++;
    }
    solver_group next = {.bodies = world->grouped_bodies.items,
                         .joints = world->grouped_joints.items,
                         .contacts = world->grouped_contacts.items};
    for (uint32_t i = 0; i < world->groups.count; i++) {
        const solver_group counted = world->groups.items[i];
        next.extra_iterations = counted.extra_iterations;
        world->groups.items[i] = next;
        next.bodies += counted.body_count;
        next.joints += counted.joint_count;
        next.contacts += counted.contact_count;
    }
}

static void fill_groups(dynamics* world) {
    for (uint32_t i = 0; i < world->awake.count; i++) {
        solver_group* const group = group_of(world, world->awake.items[i]);
        group->bodies[group->body_count++] = world->awake.items[i];
    }
    for (uint32_t i = 0; i < world->joints.count; i++) {
        if (joint_is_awake(world->joints.items[i])) {
            solver_group* const group = group_of_joint(world, world->joints.items[i]);
            group->joints[group->joint_count++] = world->joints.items[i];
        }
    }
    for (uint32_t i = 0; i < world->contacts.count; i++) {
        solver_group* const group = group_of(world, world->contacts.items[i].a);
        group->contacts[group->contact_count++] = &world->contacts.items[i];
    }
}

bool islands_build(dynamics* world) {
    const gpn_allocator* const allocator = world->allocator;
    world->groups.count = 0;
    // One spare entry each, so that no list is a null pointer.
    if (!ARRAY_RESERVE(allocator, world->awake, world->bodies.count) ||
        !ARRAY_RESERVE(allocator, world->islands, world->bodies.count) ||
        !ARRAY_RESERVE(allocator, world->grouped_bodies, world->bodies.count + 1) ||
        !ARRAY_RESERVE(allocator, world->grouped_joints, world->joints.count + 1) ||
        !ARRAY_RESERVE(allocator, world->grouped_contacts, world->contacts.count + 1)) {
        return false;
    }
    connect(world);
    island* const islands = world->islands.items;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        const uint32_t root = island_root(islands, i);
        if (root == i && !find_group(world, &islands[i])) {
            return false;
        }
        islands[i].group = islands[root].group;
    }
    share_out_lists(world);
    fill_groups(world);
    return true;
}
