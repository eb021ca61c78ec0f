#include "core/frame_pool.h"

bool frame_pool_init(frame_pool* self, const gpn_allocator* allocator, uint32_t queue_capacity) {
    self->allocator = allocator;
    self->queue = memory_allocate(allocator, queue_capacity, sizeof *self->queue);
    self->queue_capacity = queue_capacity;
    return self->queue && os_monitor_init(&self->monitor);
}

void frame_pool_destroy(frame_pool* self) {
    for (uint32_t i = 0; i < self->all.count; i++) {
        snapshot_destroy(self->all.items[i], self->allocator);
    }
    ARRAY_FREE(self->allocator, self->all);
    memory_release(self->allocator, self->queue);
    os_monitor_destroy(&self->monitor);
}

// The one released last is filled first: it is the likeliest to be in the cache and up to date.
static void drop_reference(snapshot* held) {
    if (held && --held->references == 0) {
        held->next_idle = held->pool->idle;
        held->pool->idle = held;
    }
}

static snapshot* take_unused(frame_pool* self) {
    os_monitor_lock(&self->monitor);
    snapshot* unused = self->idle;
    if (unused) {
        self->idle = unused->next_idle;
        unused->references = 1;
    }
    os_monitor_unlock(&self->monitor);
    if (!unused && ARRAY_RESERVE(self->allocator, self->all, (size_t)self->all.count + 1)) {
        unused = memory_allocate(self->allocator, 1, sizeof *unused);
        if (unused) {
            *unused = (snapshot){.pool = self, .references = 1};
            self->all.items[self->all.count++] = unused;
        }
    }
    return unused;
}

snapshot* frame_pool_fill(frame_pool* self, const simulation* sim) {
    snapshot* const unused = take_unused(self);
    if (unused && !snapshot_fill(unused, sim)) {
        frame_pool_release(&unused->frame);
        return NULL;
    }
    return unused;
}

static snapshot* pop_oldest(frame_pool* self) {
    snapshot* const oldest = self->queue[self->queue_first];
    self->queue_first = (self->queue_first + 1) % self->queue_capacity;
    self->queue_count--;
    return oldest;
}

void frame_pool_publish(frame_pool* self, snapshot* filled, bool enqueue) {
    os_monitor_lock(&self->monitor);
    drop_reference(self->latest);
    self->latest = filled;
    if (enqueue && self->queue_capacity > 0) {
        if (self->queue_count == self->queue_capacity) {
            drop_reference(pop_oldest(self));
        }
        self->queue[(self->queue_first + self->queue_count++) % self->queue_capacity] = filled;
        filled->references++;
    }
    os_monitor_unlock(&self->monitor);
}

const gpn_frame* frame_pool_acquire_latest(frame_pool* self) {
    os_monitor_lock(&self->monitor);
    snapshot* const latest = self->latest;
    if (latest) {
        latest->references++;
    }
    os_monitor_unlock(&self->monitor);
    return latest ? &latest->frame : NULL;
}

const gpn_frame* frame_pool_dequeue(frame_pool* self) {
    os_monitor_lock(&self->monitor);
    const gpn_frame* const oldest = self->queue_count > 0 ? &pop_oldest(self)->frame : NULL;
    os_monitor_unlock(&self->monitor);
    return oldest;
}

void frame_pool_release(const gpn_frame* frame) {
    snapshot* const held = (snapshot*)snapshot_of(frame);
    frame_pool* const pool = held->pool;
    os_monitor_lock(&pool->monitor);
    drop_reference(held);
    os_monitor_unlock(&pool->monitor);
}
