#include "dynamics/collision/narrow_phase.h"

#include "dynamics/collision/bits.h"
#include "dynamics/collision/clip.h"
#include "dynamics/collision/mesh_contacts.h"

// More than gravity closes in a step.
static const float GENTLE_CLOSING = 3e-3F;

// Most contacts with a box are with the middle of one face, and need no search. That is so when
// the other's lowest point is over the face, and further from its edges than it is deep.
static bool over_box_face(const convex* box, const convex* other, proximity* result) {
    const vec3s center = glms_vec3_sub(convex_center(other), box->position);
    int axis = 0;
    float best = -INFINITY;
    for (int i = 0; i < 3; i++) {
        const float out = fabsf(glms_vec3_dot(center, box->axes.col[i])) - box->half_size.raw[i];
        axis = out > best ? i : axis;
        best = glm_max(out, best);
    }
    const float side = copysignf(1.0F, glms_vec3_dot(center, box->axes.col[axis]));
    const vec3s normal = glms_vec3_scale(box->axes.col[axis], side);
    const vec3s lowest =
        vec3_along(convex_support(other, glms_vec3_negate(normal)), normal, -other->radius);
    const vec3s offset = glms_vec3_sub(lowest, box->position);
    const float separation = glms_vec3_dot(offset, normal) - box->half_size.raw[axis];
    for (int i = 0; i < 3; i++) {
        const float out = i == axis ? 0.0F : fabsf(glms_vec3_dot(offset, box->axes.col[i]));
        if (!(box->half_size.raw[i] - out >= glm_max(-separation, 0.0F))) {
            return false;
        }
    }
    *result = (proximity){normal, separation, vec3_along(lowest, normal, -separation), lowest};
    return true;
}

static void collide_solids(const part* a, const part* b, manifold* result) {
    const approach motion = parts_approach(a, b);
    const pose frame = frame_at(b->pose.position);
    const convex solid_a = part_convex(a, frame);
    const convex solid_b = part_convex(b, frame);
    proximity nearest;
    const bool found = (a->kind == PART_BOX && over_box_face(&solid_a, &solid_b, &nearest)) ||
                       convex_proximity(&solid_a, &solid_b, motion, &nearest);
    if (found && nearest.separation <= approach_reach(motion, nearest.normal)) {
        contact_patch patch;
        clip_around(&solid_a, &solid_b, &nearest, motion, &patch);
        patch_to_manifold(&patch, frame, result);
    }
}

static void collide_plane(const part* a, const part* b, manifold* result) {
    const approach motion = parts_approach(a, b);
    const pose frame = frame_at(b->pose.position);
    const float height = glms_vec3_dot(glms_vec3_sub(a->pose.position, frame.position), a->axis);
    const convex solid = part_convex(b, frame);
    contact_patch patch;
    patch_start(&patch, a->axis, approach_reach(motion, a->axis));
    clip_to_plane(&solid, height, &patch);
    patch_to_manifold(&patch, frame, result);
}

// A contact acts as an endless plane, which would also stop a body that is going to pass by.
static void remove_ghost(const part* a, const part* b, manifold* result) {
    const bool swap = glms_vec3_norm2(a->motion.travel) > glms_vec3_norm2(b->motion.travel);
    const part* const slow = swap ? b : a;
    const part* const fast = swap ? a : b;
    const pose frame = frame_at(b->pose.position);
    const convex obstacle = part_convex(slow, frame);
    const convex mover = part_convex(fast, frame);
    proximity passing;
    const sweep_outcome outcome =
        convex_sweep(&obstacle, &mover, parts_approach(slow, fast), &passing);
    if (outcome == SWEEP_CLEAR) {
        result->point_count = 0;
    } else if (outcome == SWEEP_NEAR_MISS) {
        const vec3s middle = glms_vec3_scale(glms_vec3_add(passing.on_a, passing.on_b), 0.5F);
        result->normal = swap ? glms_vec3_negate(passing.normal) : passing.normal;
        result->point_count = 1;
        result->points[0] = (manifold_point){pose_apply(frame, middle), passing.separation};
    }
}

static inline bool may_be_ghost(const part* a, const part* b, const manifold* found) {
    float separation = INFINITY;
    for (uint32_t i = 0; i < found->point_count; i++) {
        separation = glm_min(found->points[i].separation, separation);
    }
    return approach_may_miss(parts_approach(a, b), found->normal, separation);
}

static manifold* next_manifold(const narrow_phase* self) {
    return &self->manifolds.items[self->manifolds.count];
}

// Keeps the next manifold, if it has points.
static inline void accept(narrow_phase* self, const part* a, const part* b, uint64_t key) {
    manifold* const found = next_manifold(self);
    found->owner_a = a->owner;
    found->owner_b = b->owner;
    found->key = key;
    self->manifolds.count += found->point_count > 0;
}

static inline void accept_unless_ghost(narrow_phase* self, const part* a, const part* b) {
    if (may_be_ghost(a, b, next_manifold(self))) {
        remove_ghost(a, b, next_manifold(self));
    }
    accept(self, a, b, parts_key(a, b));
}

static void flush_rounds(narrow_phase* self) {
    round_batch* const batch = &self->rounds;
    manifold found[LANES];
    for (uint32_t lanes = collide_rounds(batch, found); lanes;) {
        const uint32_t lane = take_bit(&lanes);
        *next_manifold(self) = found[lane];
        accept_unless_ghost(self, batch->a[lane], batch->b[lane]);
    }
    batch->count = 0;
}

static void add_pair(narrow_phase* self, const part* a, const part* b) {
    manifold* const next = next_manifold(self);
    if (a->kind == PART_MESH) {
        const uint32_t count = collide_mesh(a, b, next);
        for (uint32_t i = 0; i < count; i++) {
            accept(self, a, b, next[i].key);
        }
    } else if (a->kind == PART_PLANE) {
        (b->kind == PART_ROUND ? collide_plane_round : collide_plane)(a, b, next);
        accept(self, a, b, parts_key(a, b));
    } else {
        next->point_count = 0;
        collide_solids(a, b, next);
        if (next->point_count > 0) {
            accept_unless_ghost(self, a, b);
        }
    }
}

// A thin solid that is struck off centre spins further in one step than its contact points can
// follow, and may end up beyond a thin wall. The ball within it is not fooled by any spin.
static void guard_heart(narrow_phase* self, const part* wall, const part* struck, float closing) {
    if (struck->inner_radius > 0.0F && wall->kind != PART_ROUND &&
        closing > glm_max(struck->inner_radius, GENTLE_CLOSING)) {
        const part heart = part_heart(struck);
        add_pair(self, wall, &heart);
    }
}

static void add_guarded_pair(narrow_phase* self, const part* a, const part* b) {
    const uint32_t first = self->manifolds.count;
    add_pair(self, a, b);
    if (a->kind == PART_PLANE) {
        return;
    }
    const vec3s travel = parts_approach(a, b).travel;
    float closing = 0.0F;
    for (uint32_t i = first; i < self->manifolds.count; i++) {
        closing = glm_max(-glms_vec3_dot(travel, self->manifolds.items[i].normal), closing);
    }
    guard_heart(self, a, b, closing);
    guard_heart(self, b, a, closing);
}

static bool add_calm_pair(narrow_phase* self, const part* a, const part* b) {
    if (!pair_cache_reserve(&self->cache, PAIR_MAX_MANIFOLDS, self->allocator)) {
        return false;
    }
    manifold* const found = next_manifold(self);
    const uint32_t first = self->manifolds.count;
    uint32_t count = 0;
    if (pair_cache_recall(&self->cache, a, b, found, &count)) {
        self->manifolds.count += count;
    } else {
        add_pair(self, a, b);
        pair_cache_keep(&self->cache, a, b, found, self->manifolds.count - first);
    }
    return true;
}

void narrow_phase_release(narrow_phase* self) {
    ARRAY_FREE(self->allocator, self->manifolds);
    pair_cache_release(&self->cache, self->allocator);
}

void narrow_phase_start(narrow_phase* self) {
    self->manifolds.count = 0;
    self->rounds.count = 0;
    pair_cache_turn(&self->cache);
}

static uint64_t rank_in_pair(const part* self) {
    return (uint64_t)self->kind << 32 | self->serial;
}

bool narrow_phase_add(narrow_phase* self, const part* first, const part* second) {
    // Also leaves room for a heart, and for the batch that is waiting.
    const size_t wanted = (size_t)self->manifolds.count + (size_t)2 * PAIR_MAX_MANIFOLDS + LANES;
    if (!ARRAY_RESERVE(self->allocator, self->manifolds, wanted)) {
        return false;
    }
    const part* const both[2] = {first, second};
    const bool swap = rank_in_pair(second) < rank_in_pair(first);
    const part* const a = both[swap];
    const part* const b = both[!swap];
    if (a->kind == PART_ROUND) {
        self->rounds.a[self->rounds.count] = a;
        self->rounds.b[self->rounds.count] = b;
        if (++self->rounds.count == LANES) {
            flush_rounds(self);
        }
    } else if (part_is_convex(b)) {
        const bool trivial = a->kind == PART_PLANE && b->kind == PART_ROUND;
        if (!trivial && pair_is_calm(a, b)) {
            return add_calm_pair(self, a, b);
        }
        add_guarded_pair(self, a, b);
    }
    return true;
}

void narrow_phase_finish(narrow_phase* self) {
    round_batch* const batch = &self->rounds;
    if (batch->count == 0) {
        return;
    }
    for (uint32_t lane = batch->count; lane < LANES; lane++) {
        batch->a[lane] = batch->a[0];
        batch->b[lane] = batch->b[0];
    }
    flush_rounds(self);
}
