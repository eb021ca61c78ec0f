// Published frames, and the idle ones that the next ticks fill. Any thread may call. The lock is
// held only to move pointers, so no reader can hold up the tick.
#ifndef CORE_FRAME_POOL_H
#define CORE_FRAME_POOL_H

#include "core/os_thread.h"
#include "core/snapshot.h"

typedef struct frame_pool {
    const gpn_allocator* allocator;
    os_monitor monitor;
    ARRAY(snapshot*) all; // The publisher's alone.
    snapshot* idle;
    snapshot* latest;
    snapshot** queue; // A ring.
    uint32_t queue_capacity;
    uint32_t queue_first;
    uint32_t queue_count;
} frame_pool;

// It starts zeroed, and may be destroyed whether this succeeds or not.
bool frame_pool_init(frame_pool* self, const gpn_allocator* allocator, uint32_t queue_capacity);
void frame_pool_destroy(frame_pool* self);

// One thread at a time fills a snapshot and publishes it. Null when memory runs out.
snapshot* frame_pool_fill(frame_pool* self, const simulation* sim);
void frame_pool_publish(frame_pool* self, snapshot* filled, bool enqueue);

// Each gives null when there is none.
const gpn_frame* frame_pool_acquire_latest(frame_pool* self);
const gpn_frame* frame_pool_dequeue(frame_pool* self);
void frame_pool_release(const gpn_frame* frame);

#endif
