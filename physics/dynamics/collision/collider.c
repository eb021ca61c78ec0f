#include "dynamics/collision/collider.h"

static void release(collider* self) {
    const gpn_allocator* const allocator = &self->space->allocator;
    for (uint32_t i = 0; i < self->part_count; i++) {
        part_release(&self->parts[i], allocator);
    }
    ARRAY_FREE(allocator, self->ignored);
    memory_release(allocator, self);
}

collider* collider_create(collision_space* space, const collider_def* def) {
    const size_t size = sizeof(collider) + def->shape_count * sizeof(part);
    collider* const self = memory_allocate_zeroed(&space->allocator, 1, size);
    if (!self) {
        return NULL;
    }
    self->space = space;
    self->filter = def->filter;
    self->owner = def->owner;
    while (self->part_count < def->shape_count &&
           part_init(&self->parts[self->part_count], &def->shapes[self->part_count],
                     &space->allocator)) {
        self->part_count++;
    }
    if (self->part_count < def->shape_count || !broad_phase_add(&space->broad, self)) {
        release(self);
        return NULL;
    }
    for (uint32_t i = 0; i < self->part_count; i++) {
        self->parts[i].serial = 2 * space->next_serial++;
        self->parts[i].owner = def->owner;
    }
    collider_place(self, def->pose, (collider_motion){0});
    return self;
}

void collider_destroy(collider* self) {
    if (!self) {
        return;
    }
    while (self->ignored.count > 0) {
        collider_unignore(self, self->ignored.items[0]);
    }
    broad_phase_remove(&self->space->broad, self);
    release(self);
}

void collider_place(collider* self, pose placement, collider_motion motion) {
    bounds box = bounds_empty();
    for (uint32_t i = 0; i < self->part_count; i++) {
        self->parts[i].motion.travel = motion.travel;
        self->parts[i].motion.slack = motion.slack;
        part_place(&self->parts[i], &placement);
        box = bounds_join(box, self->parts[i].box);
    }
    cluster_set_bounds(self->cluster, self->slot, bounds_swept(box, motion.travel, motion.slack));
}

static uint32_t with_bit(uint32_t bits, uint32_t place, bool value) {
    return (bits & ~(1U << place)) | (uint32_t)value << place;
}

void collider_set_moving(collider* self, bool moving) {
    self->cluster->moving = with_bit(self->cluster->moving, self->slot, moving);
}

void collider_set_enabled(collider* self, bool enabled) {
    self->cluster->enabled = with_bit(self->cluster->enabled, self->slot, enabled);
    self->cluster->stale = true;
}

static void forget_once(collider* self, const collider* other) {
    for (uint32_t i = 0; i < self->ignored.count; i++) {
        if (self->ignored.items[i] == other) {
            self->ignored.items[i] = self->ignored.items[--self->ignored.count];
            return;
        }
    }
}

bool collider_ignore(collider* a, collider* b) {
    const gpn_allocator* const allocator = &a->space->allocator;
    if (!ARRAY_PUSH(allocator, a->ignored, b)) {
        return false;
    }
    if (!ARRAY_PUSH(allocator, b->ignored, a)) {
        forget_once(a, b);
        return false;
    }
    return true;
}

void collider_unignore(collider* a, collider* b) {
    forget_once(a, b);
    forget_once(b, a);
}
