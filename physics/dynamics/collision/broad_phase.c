#include "dynamics/collision/broad_phase.h"

#include "dynamics/collision/collider.h"
#include "dynamics/collision/ode_runtime.h"

#include <ode/ode.h>
#include <pthread.h>

static const uint32_t ALL_SLOTS = (1U << CLUSTER_SIZE) - 1;

static pthread_once_t class_once = PTHREAD_ONCE_INIT;
static int cluster_class;
// ODE hands a destroyed geom's storage to the next one created, on whichever thread.
static pthread_mutex_t geom_lock = PTHREAD_MUTEX_INITIALIZER;

// ODE's sweep runs off its arrays unless the numbers are finite, which `box` always is.
static void get_geom_bounds(dGeomID geom, dReal limits[6]) {
    const cluster* const self = dGeomGetData(geom);
    for (int axis = 0; axis < 3; axis++) {
        limits[2 * axis] = self ? self->box.low.raw[axis] : 0.0;
        limits[2 * axis + 1] = self ? self->box.high.raw[axis] : 0.0;
    }
}

static dColliderFn* no_collider(int other_class) {
    (void)other_class;
    return NULL;
}

static void register_class(void) {
    const dGeomClass class = {.bytes = 1, .collider = no_collider, .aabb = get_geom_bounds};
    cluster_class = dCreateGeomClass(&class);
}

bool broad_phase_init(broad_phase* self, const gpn_allocator* allocator) {
    if (!ode_start() || pthread_once(&class_once, register_class) != 0) {
        return false;
    }
    *self = (broad_phase){.allocator = allocator};
    self->sweep = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    return true;
}

void broad_phase_release(broad_phase* self) {
    dSpaceDestroy(self->sweep);
    ARRAY_FREE(self->allocator, self->clusters);
    ARRAY_FREE(self->allocator, self->pairs);
    map_free(self->allocator, &self->open_clusters);
}

static cluster* cluster_with_room(broad_phase* self, uint32_t family) {
    const uint64_t* const open = map_find(&self->open_clusters, family);
    if (open && self->clusters.items[*open]->used != ALL_SLOTS) {
        return self->clusters.items[*open];
    }
    const uint32_t index = self->clusters.count;
    cluster* const created = memory_allocate_zeroed(self->allocator, 1, sizeof *created);
    if (!created || !ARRAY_RESERVE(self->allocator, self->clusters, (size_t)index + 1) ||
        (family != 0 && !map_put(self->allocator, &self->open_clusters, family, index))) {
        memory_release(self->allocator, created);
        return NULL;
    }
    self->clusters.items[self->clusters.count++] = created;
    created->family = family;
    created->index = index;
    pthread_mutex_lock(&geom_lock);
    created->geom = dCreateGeom(cluster_class);
    pthread_mutex_unlock(&geom_lock);
    dGeomSetData(created->geom, created);
    dSpaceAdd(self->sweep, created->geom);
    return created;
}

bool broad_phase_add(broad_phase* self, collider* added) {
    cluster* const home = cluster_with_room(self, added->filter.family);
    if (!home) {
        return false;
    }
    const uint32_t slot = (uint32_t)__builtin_ctz(~home->used);
    home->partners[slot] = 0;
    for (uint32_t others = home->used; others;) {
        const uint32_t other = take_bit(&others);
        uint16_t* const partners = &home->partners[other < slot ? other : slot];
        const uint32_t bit = 1U << (other < slot ? slot : other);
        const bool meet = filters_meet(&added->filter, &home->members[other]->filter);
        *partners = (uint16_t)(meet ? *partners | bit : *partners & ~bit);
    }
    home->members[slot] = added;
    home->used |= 1U << slot;
    home->enabled |= 1U << slot;
    added->cluster = home;
    added->slot = slot;
    return true;
}

static uint64_t* open_entry(const broad_phase* self, const cluster* group) {
    uint64_t* const entry = map_find(&self->open_clusters, group->family);
    return entry && *entry == group->index ? entry : NULL;
}

void broad_phase_remove(broad_phase* self, collider* removed) {
    cluster* const home = removed->cluster;
    home->used &= ~(1U << removed->slot);
    home->enabled &= home->used;
    home->moving &= home->used;
    home->stale = true;
    if (home->used) {
        return;
    }
    if (open_entry(self, home)) {
        map_remove(&self->open_clusters, home->family);
    }
    cluster* const last = self->clusters.items[--self->clusters.count];
    uint64_t* const last_entry = open_entry(self, last);
    if (last_entry) {
        *last_entry = home->index;
    }
    last->index = home->index;
    self->clusters.items[home->index] = last;
    pthread_mutex_lock(&geom_lock);
    dGeomDestroy(home->geom);
    pthread_mutex_unlock(&geom_lock);
    memory_release(self->allocator, home);
}

static inline bounds slot_bounds(const cluster* self, uint32_t slot) {
    bounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.raw[axis] = self->low[axis][slot / LANES][slot % LANES];
        box.high.raw[axis] = self->high[axis][slot / LANES][slot % LANES];
    }
    return box;
}

WIDE_INLINE uint32_t group_overlaps(const cluster* self, uint32_t group, bounds box) {
    wide_mask inside = ~(wide_mask){0};
    for (int axis = 0; axis < 3; axis++) {
        inside &= self->low[axis][group] <= box.high.raw[axis];
        inside &= self->high[axis][group] >= box.low.raw[axis];
    }
    return mask_bits(inside) << (LANES * group);
}

WIDE_INLINE uint32_t overlaps(const cluster* self, bounds box) {
    uint32_t slots = group_overlaps(self, 0, box);
    if (self->used >> LANES) {
        for (uint32_t group = 1; group < CLUSTER_SIZE / LANES; group++) {
            slots |= group_overlaps(self, group, box);
        }
    }
    return slots & self->enabled;
}

const collider* collider_search_next(collider_search* search) {
    cluster* const* const clusters = search->broad->clusters.items;
    while (!search->slots) {
        if (search->next_cluster == search->broad->clusters.count) {
            return NULL;
        }
        search->slots = overlaps(clusters[search->next_cluster++], search->box);
    }
    return clusters[search->next_cluster - 1]->members[take_bit(&search->slots)];
}

static void refresh(cluster* self) {
    bounds box = bounds_empty();
    for (uint32_t slots = self->enabled; slots;) {
        box = bounds_join(box, slot_bounds(self, take_bit(&slots)));
    }
    self->box.low = glms_vec3_maxv(box.low, bounds_empty().high);
    self->box.high = glms_vec3_minv(box.high, bounds_empty().low);
    self->stale = false;
    // Any move makes ODE ask for the bounds again.
    dGeomSetPosition(self->geom, 0.0, 0.0, 0.0);
}

// The slots of `other` that a slot of `self` could have a moving pair with.
static uint32_t lively_slots(const cluster* self, uint32_t slot, const cluster* other) {
    return self->moving >> slot & 1U ? ALL_SLOTS : other->moving;
}

static bool reserve_pairs(broad_phase* self) {
    const size_t wanted = (size_t)self->pairs.count + (size_t)CLUSTER_SIZE * CLUSTER_SIZE;
    self->out_of_memory =
        self->out_of_memory || !ARRAY_RESERVE(self->allocator, self->pairs, wanted);
    return !self->out_of_memory;
}

static void pair_within(broad_phase* self, const cluster* group) {
    if (!(group->moving & group->enabled) || group->used == 1 || !reserve_pairs(self)) {
        return;
    }
    for (uint32_t slots = group->enabled; slots;) {
        const uint32_t slot = take_bit(&slots);
        uint32_t others = group->partners[slot] & lively_slots(group, slot, group) &
                          overlaps(group, slot_bounds(group, slot));
        while (others) {
            self->pairs.items[self->pairs.count++] =
                (collider_pair){group->members[slot], group->members[take_bit(&others)]};
        }
    }
}

static void pair_across(void* context, dGeomID first_geom, dGeomID second_geom) {
    broad_phase* const self = context;
    const cluster* const first = dGeomGetData(first_geom);
    const cluster* const second = dGeomGetData(second_geom);
    if (!(first->moving | second->moving) || !reserve_pairs(self)) {
        return;
    }
    for (uint32_t slots = overlaps(first, second->box); slots;) {
        const uint32_t slot = take_bit(&slots);
        const collider* const member = first->members[slot];
        uint32_t others =
            lively_slots(first, slot, second) & overlaps(second, slot_bounds(first, slot));
        while (others) {
            const collider* const other = second->members[take_bit(&others)];
            if (filters_meet(&member->filter, &other->filter)) {
                self->pairs.items[self->pairs.count++] = (collider_pair){member, other};
            }
        }
    }
}

bool broad_phase_find_pairs(broad_phase* self) {
    self->pairs.count = 0;
    self->out_of_memory = false;
    uint32_t any_moving = 0;
    for (uint32_t i = 0; i < self->clusters.count; i++) {
        cluster* const group = self->clusters.items[i];
        if (group->stale) {
            refresh(group);
        }
        pair_within(self, group);
        any_moving |= group->moving & group->enabled;
    }
    if (any_moving) {
        dSpaceCollide(self->sweep, self, pair_across);
    }
    return !self->out_of_memory;
}
