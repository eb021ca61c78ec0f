// Packs constraints into batches whose lanes share no body. Each body still meets its constraints
// in the order in which they came, so the result is that of solving them one by one.
#ifndef DYNAMICS_ARTICULATED_SCHEDULE_H
#define DYNAMICS_ARTICULATED_SCHEDULE_H

#include "base/array.h"
#include "dynamics/wide/wide.h"

typedef struct scheduled_batch {
    void* items[LANES];
    uint32_t parts[LANES];
    uint32_t slots_a[LANES]; // Lanes past `count` hold the empty slot 0.
    uint32_t slots_b[LANES];
    uint32_t count;
    uint32_t next_open; // No batch from this one up to that one has room.
} scheduled_batch;

typedef struct schedule {
    ARRAY(scheduled_batch) batches;
    ARRAY(uint32_t) earliest; // For each slot, the batch after its latest.
} schedule;

// Makes room, so that adding cannot fail.
bool schedule_begin(schedule* self, const gpn_allocator* allocator, uint32_t slot_count,
                    uint32_t most_items);

// Slot 0 may be shared.
void schedule_add(schedule* self, void* item, uint32_t part, uint32_t slot_a, uint32_t slot_b);

void schedule_free(schedule* self, const gpn_allocator* allocator);

#endif
