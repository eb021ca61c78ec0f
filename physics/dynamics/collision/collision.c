#include "dynamics/collision/collision.h"

#include "dynamics/collision/collider.h"
#include "dynamics/collision/narrow_phase.h"

collision_space* collision_create(const gpn_allocator* allocator) {
    collision_space* const space = memory_allocate_zeroed(allocator, 1, sizeof *space);
    if (!space) {
        return NULL;
    }
    space->allocator = allocator ? *allocator : (gpn_allocator){0};
    if (!broad_phase_init(&space->broad, &space->allocator)) {
        memory_release(allocator, space);
        return NULL;
    }
    return space;
}

void collision_destroy(collision_space* space) {
    if (!space) {
        return;
    }
    const gpn_allocator allocator = space->allocator;
    broad_phase_release(&space->broad);
    ARRAY_FREE(&allocator, space->manifolds);
    memory_release(&allocator, space);
}

static bool is_ignored(const collider* a, const collider* b) {
    const collider* const shorter = a->ignored.count < b->ignored.count ? a : b;
    for (uint32_t i = 0; i < shorter->ignored.count; i++) {
        if (shorter->ignored.items[i] == (shorter == a ? b : a)) {
            return true;
        }
    }
    return false;
}

static bool add_manifolds(collision_space* space, const collider* a, const part* part_a,
                          const collider* b, const part* part_b) {
    const size_t wanted = (size_t)space->manifolds.count + PAIR_MAX_MANIFOLDS;
    if (!ARRAY_RESERVE(&space->allocator, space->manifolds, wanted)) {
        return false;
    }
    const approach motion = {glms_vec3_sub(b->motion.travel, a->motion.travel),
                             a->motion.slack + b->motion.slack};
    manifold* const added = space->manifolds.items + space->manifolds.count;
    const uint32_t count = collide_parts(part_a, part_b, &motion, added);
    for (uint32_t i = 0; i < count; i++) {
        added[i].owner_a = a->owner;
        added[i].owner_b = b->owner;
    }
    space->manifolds.count += count;
    return true;
}

static bounds swept_part(const collider* owner, const part* shape) {
    return bounds_swept(shape->box, owner->motion.travel, owner->motion.slack);
}

static uint64_t rank_in_pair(const part* shape) {
    return (uint64_t)shape->kind << 32 | shape->serial;
}

static bool collide_pair(collision_space* space, const collider* first, const collider* second) {
    const bool compound = first->part_count + second->part_count > 2;
    for (uint32_t i = 0; i < first->part_count; i++) {
        for (uint32_t j = 0; j < second->part_count; j++) {
            const collider* const owners[2] = {first, second};
            const part* const parts[2] = {&first->parts[i], &second->parts[j]};
            if (compound &&
                !bounds_overlap(swept_part(first, parts[0]), swept_part(second, parts[1]))) {
                continue;
            }
            const int a = rank_in_pair(parts[1]) < rank_in_pair(parts[0]);
            if (!add_manifolds(space, owners[a], parts[a], owners[1 - a], parts[1 - a])) {
                return false;
            }
        }
    }
    return true;
}

bool collision_find_contacts(collision_space* space, const manifold** manifolds, uint32_t* count) {
    space->manifolds.count = 0;
    bool ok = broad_phase_find_pairs(&space->broad);
    for (uint32_t i = 0; ok && i < space->broad.pairs.count; i++) {
        const collider_pair pair = space->broad.pairs.items[i];
        ok = is_ignored(pair.first, pair.second) || collide_pair(space, pair.first, pair.second);
    }
    *manifolds = space->manifolds.items;
    *count = ok ? space->manifolds.count : 0;
    return ok;
}
