#include "dynamics/articulated/trees.h"

static bool has_room_for(const tree_batch* batch, const tree* added) {
    const tree* const first = batch->trees[0];
    return batch->tree_count < LANES && first->shape == added->shape && !first->held &&
           !added->held && first->link_count == added->link_count;
}

static bool add_tree(solver_trees* self, const tree* added, const gpn_allocator* allocator) {
    for (uint32_t i = self->batches.count; i-- > 0;) {
        tree_batch* const batch = &self->batches.items[i];
        if (has_room_for(batch, added)) {
            batch->trees[batch->tree_count++] = added;
            return true;
        }
    }
    return ARRAY_PUSH(
        allocator, self->batches,
        (tree_batch){.trees = {added}, .tree_count = 1, .link_count = added->link_count});
}

// Each batch has a place for a base before its links.
static size_t count_links(const solver_trees* self) {
    size_t count = 0;
    for (uint32_t i = 0; i < self->batches.count; i++) {
        count += self->batches.items[i].link_count + 1;
    }
    return count;
}

static void clear_link(link_lanes* link, uint32_t block) {
    link->parent = NULL;
    link->block = block;
    link->slides = true;
    link->lever = link->reach = link->carried = (wide3){0};
    link->impulse.linear = link->impulse.angular = (wide3){0};
    link->change.linear = link->change.angular = (wide3){0};
}

// The bodies that the roots hang from take part as a link that never changes.
static void add_base(link_lanes* base, const link_lanes* root, rigid_body* const roots[LANES],
                     solver_bodies* bodies) {
    rigid_body* fixed[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const joint* const holder = root->owners[lane];
        fixed[lane] = holder->a == roots[lane] ? holder->b : holder->a;
    }
    clear_link(base, bodies_add_block(bodies, fixed, LANES));
    base->inertia = (spatial_inertia){0};
    base->leverage = (wide){0};
}

static void add_link(tree_batch* batch, uint32_t index, solver_bodies* bodies,
                     const dynamics* world) {
    link_lanes* const link = &batch->links[index];
    rigid_body* owners[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const tree* const source = batch->trees[lane < batch->tree_count ? lane : 0];
        owners[lane] = world->links.items[source->first_link + index].body;
        link->owners[lane] = world->links.items[source->first_link + index].joint;
        if (index + 1 < batch->link_count) {
            prefetch(world->links.items[source->first_link + index + 1].joint, sizeof(joint));
        }
    }
    clear_link(link, bodies_add_block(bodies, owners, batch->tree_count));
    link->batch = batch;
    bodies->blocks.items[link->block].link = link;
    if (!link->owners[0]) {
        return;
    }
    link->slides = link->owners[0]->slides;
    joint_lanes_load(&link->joint, (const joint* const*)link->owners, owners, link->slides);
    link->lever_length = wide3_length(link->joint.child_anchor);
    link->parent_lever_length = wide3_length(link->joint.parent_anchor);
    if (index == 0) {
        link->parent = link - 1;
        add_base(link->parent, link, owners, bodies);
    } else {
        link->parent =
            &batch->links[world->links.items[batch->trees[0]->first_link + index].parent];
    }
}

static void add_grips(solver_trees* self, tree_batch* batch, const dynamics* world) {
    batch->grips = &self->grips.items[self->grips.count];
    for (uint32_t i = 0; i < world->grips.count; i++) {
        grip* const held = world->grips.items[i];
        for (uint32_t j = 0; j < batch->link_count; j++) {
            if (world->links.items[batch->trees[0]->first_link + j].body == held->body) {
                batch->grips[batch->grip_count++] =
                    (held_link){.grip = held, .link = &batch->links[j], .tension = held->tension};
            }
        }
    }
    self->grips.count += batch->grip_count;
}

bool trees_schedule(solver_trees* self, solver_bodies* bodies, const solver_group* group,
                    const dynamics* world) {
    self->batches.count = self->grips.count = 0;
    for (uint32_t i = 0; i < group->body_count; i++) {
        const rigid_body* const body = group->bodies[i];
        prefetch_later_body(group->bodies, i, group->body_count);
        const tree* const home = body->tree == NO_INDEX ? NULL : &world->trees.items[body->tree];
        if (home && world->links.items[home->first_link].body == body &&
            !add_tree(self, home, world->allocator)) {
            return false;
        }
    }
    if (!ARRAY_RESERVE(world->allocator, self->links, count_links(self)) ||
        !ARRAY_RESERVE(world->allocator, self->grips, world->grips.count)) {
        return false;
    }
    link_lanes* next = self->links.items;
    for (uint32_t i = 0; i < self->batches.count; i++) {
        tree_batch* const batch = &self->batches.items[i];
        batch->links = next + 1;
        next += batch->link_count + 1;
        for (uint32_t j = 0; j < batch->link_count; j++) {
            add_link(batch, j, bodies, world);
        }
        if (batch->trees[0]->held) {
            add_grips(self, batch, world);
        }
    }
    return true;
}

void trees_prepare(solver_trees* self, const solver_bodies* bodies) {
    for (uint32_t i = 0; i < self->batches.count; i++) {
        const tree_batch* const batch = &self->batches.items[i];
        link_lanes* const end = batch->links + batch->link_count;
        for (link_lanes* link = batch->links - (batch->links->parent != NULL); link < end; link++) {
            link->velocity = velocities_of_block(bodies, link->block);
        }
    }
}

void trees_store(const solver_trees* self) {
    for (uint32_t i = 0; i < self->batches.count; i++) {
        const tree_batch* const batch = &self->batches.items[i];
        for (uint32_t j = 0; j < batch->link_count; j++) {
            const link_lanes* const link = &batch->links[j];
            for (uint32_t lane = 0; lane < batch->tree_count && link->parent; lane++) {
                joint_lanes_store(&link->joint, lane, link->owners[lane]);
            }
        }
        for (uint32_t j = 0; j < batch->grip_count; j++) {
            batch->grips[j].grip->tension = batch->grips[j].tension;
        }
    }
}

void trees_free(solver_trees* self, const gpn_allocator* allocator) {
    ARRAY_FREE(allocator, self->batches);
    ARRAY_FREE(allocator, self->links);
    ARRAY_FREE(allocator, self->grips);
}
