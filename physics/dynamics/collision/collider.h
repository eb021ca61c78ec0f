// What spaces and colliders are made of, for this folder alone.
#ifndef DYNAMICS_COLLISION_COLLIDER_H
#define DYNAMICS_COLLISION_COLLIDER_H

#include "dynamics/collision/broad_phase.h"
#include "dynamics/collision/narrow_phase.h"
#include "dynamics/collision/query.h"

struct collision_space {
    gpn_allocator allocator;
    broad_phase broad;
    narrow_phase narrow;
    uint32_t next_serial;
};

struct collider {
    collision_space* space;
    void* owner;
    ARRAY(collider*) ignored; // Once for each call.
    collision_filter filter;
    cluster* cluster;
    uint32_t slot;
    uint32_t part_count;
    part parts[];
};

static inline bool collider_passes(const collider* self, query_filter filter) {
    return (self->filter.group & filter.mask) &&
           (!filter.accepts || filter.accepts(self->owner, filter.context));
}

#endif
