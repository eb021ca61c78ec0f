#include "dynamics/articulated/schedule.h"

#include <string.h>

bool schedule_begin(schedule* self, const gpn_allocator* allocator, uint32_t slot_count,
                    uint32_t most_items) {
    self->batches.count = 0;
    if (!ARRAY_RESERVE(allocator, self->batches, most_items) ||
        !ARRAY_RESERVE(allocator, self->earliest, slot_count)) {
        return false;
    }
    if (most_items > 0) {
        memset(self->earliest.items, 0, slot_count * sizeof *self->earliest.items);
    }
    return true;
}

static uint32_t first_open(schedule* self, uint32_t from) {
    scheduled_batch* const batches = self->batches.items;
    uint32_t open = from;
    while (open < self->batches.count && batches[open].count == LANES) {
        open = batches[open].next_open;
    }
    // Shortens the next search.
    while (from < open) {
        const uint32_t next = batches[from].next_open;
        batches[from].next_open = open;
        from = next;
    }
    return open;
}

void schedule_add(schedule* self, void* item, uint32_t part, uint32_t slot_a, uint32_t slot_b) {
    uint32_t* const earliest = self->earliest.items;
    const uint32_t index =
        first_open(self, earliest[slot_a] > earliest[slot_b] ? earliest[slot_a] : earliest[slot_b]);
    scheduled_batch* const batch = &self->batches.items[index];
    if (index == self->batches.count) {
        *batch = (scheduled_batch){.next_open = ++self->batches.count};
    }
    const uint32_t lane = batch->count++;
    batch->items[lane] = item;
    batch->parts[lane] = part;
    batch->slots_a[lane] = slot_a;
    batch->slots_b[lane] = slot_b;
    earliest[slot_a] = earliest[slot_b] = index + 1;
    earliest[0] = 0;
}

void schedule_free(schedule* self, const gpn_allocator* allocator) {
    ARRAY_FREE(allocator, self->batches);
    ARRAY_FREE(allocator, self->earliest);
}
