// Events that wait for their reader, in order and in bounded memory. Any thread may call.
#ifndef CORE_EVENT_QUEUE_H
#define CORE_EVENT_QUEUE_H

#include "core/os_thread.h"

#include <grapnel/types.h>

typedef struct queued_event {
    uint64_t serial;
    gpn_event event;
} queued_event;

// A full ring drops its oldest.
typedef struct event_ring {
    queued_event* slots;
    uint32_t capacity;
    uint32_t first;
    uint32_t count;
} event_ring;

// Hits and haptics have a ring of their own, so that no flood of them pushes out a cut.
typedef struct event_queue {
    os_monitor monitor;
    event_ring lasting;
    event_ring fleeting;
    uint64_t next_serial;
} event_queue;

// It starts zeroed, and may be destroyed whether this succeeds or not.
bool event_queue_init(event_queue* self, const gpn_allocator* allocator);
void event_queue_destroy(event_queue* self, const gpn_allocator* allocator);

void event_queue_push(event_queue* self, const gpn_event* events, uint32_t count);
uint32_t event_queue_poll(event_queue* self, gpn_event* events, uint32_t capacity);

#endif
