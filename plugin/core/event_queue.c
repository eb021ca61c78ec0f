#include "core/event_queue.h"

#include "base/memory.h"

enum { LASTING_CAPACITY = 4096, FLEETING_CAPACITY = 1024 };

static bool ring_init(event_ring* ring, const gpn_allocator* allocator, uint32_t capacity) {
    ring->slots = memory_allocate(allocator, capacity, sizeof *ring->slots);
    ring->capacity = capacity;
    return ring->slots;
}

static const gpn_event* ring_pop(event_ring* ring) {
    const gpn_event* const oldest = &ring->slots[ring->first].event;
    ring->count--;
    // A reader that keeps up stays within the first few slots, and so within the cache.
    ring->first = ring->count > 0 ? (ring->first + 1) % ring->capacity : 0;
    return oldest;
}

static uint64_t oldest_serial(const event_ring* ring) {
    return ring->count > 0 ? ring->slots[ring->first].serial : UINT64_MAX;
}

bool event_queue_init(event_queue* self, const gpn_allocator* allocator) {
    return os_monitor_init(&self->monitor) &&
           ring_init(&self->lasting, allocator, LASTING_CAPACITY) &&
           ring_init(&self->fleeting, allocator, FLEETING_CAPACITY);
}

void event_queue_destroy(event_queue* self, const gpn_allocator* allocator) {
    memory_release(allocator, self->lasting.slots);
    memory_release(allocator, self->fleeting.slots);
    os_monitor_destroy(&self->monitor);
}

void event_queue_push(event_queue* self, const gpn_event* events, uint32_t count) {
    os_monitor_lock(&self->monitor);
    for (uint32_t i = 0; i < count; i++) {
        const bool fleeting = events[i].type == GPN_EVENT_HIT || events[i].type == GPN_EVENT_HAPTIC;
        event_ring* const ring = fleeting ? &self->fleeting : &self->lasting;
        if (ring->count == ring->capacity) {
            ring_pop(ring);
        }
        ring->slots[(ring->first + ring->count++) % ring->capacity] =
            (queued_event){self->next_serial++, events[i]};
    }
    os_monitor_unlock(&self->monitor);
}

uint32_t event_queue_poll(event_queue* self, gpn_event* events, uint32_t capacity) {
    os_monitor_lock(&self->monitor);
    uint32_t count = 0;
    while (count < capacity && self->lasting.count + self->fleeting.count > 0) {
        const bool lasting = oldest_serial(&self->lasting) < oldest_serial(&self->fleeting);
        events[count++] = *ring_pop(lasting ? &self->lasting : &self->fleeting);
    }
    os_monitor_unlock(&self->monitor);
    return count;
}
