// Rays and sweeps. A ray is the sweep of a point, which meshes answer more quickly.
#include "dynamics/collision/collider.h"
#include "dynamics/collision/mesh_query.h"

// Keeps rounding from steering a cast past the box of a flat part.
static const float BOX_MARGIN = 1e-3F;

typedef struct cast {
    part probe;
    bool is_ray;
    vec3s travel;
    cast_hit first;
} cast;

static cast cast_of_part(part probe, vec3s travel) {
    cast self = {.probe = probe, .travel = travel, .first.where.fraction = INFINITY};
    self.probe.box = bounds_swept(self.probe.box, glms_vec3_zero(), BOX_MARGIN);
    return self;
}

static cast cast_of_ball(vec3s from, vec3s to, float radius) {
    const shape_def ball = {.type = GPN_SHAPE_SPHERE, .size.x = radius, .local = pose_identity()};
    cast self = cast_of_part(part_probe(&ball, frame_at(from), NULL), glms_vec3_sub(to, from));
    self.is_ray = radius == 0.0F;
    return self;
}

static bool plane_cast(const convex* solid, vec3s travel, ray_hit* hit) {
    const vec3s up = vec3_of(0.0F, 1.0F, 0.0F);
    const vec3s lowest =
        vec3_along(convex_support(solid, glms_vec3_negate(up)), up, -solid->radius);
    if (!(lowest.y <= 0.0F || lowest.y <= -travel.y)) {
        return false;
    }
    const float fraction = lowest.y <= 0.0F ? 0.0F : lowest.y / -travel.y;
    *hit = (ray_hit){vec3_along(lowest, travel, fraction), up, fraction};
    return true;
}

// Answers in the target's frame.
static bool part_cast(const part* target, const cast* self, ray_hit* hit) {
    const convex moving = part_convex(&self->probe, target->pose);
    const vec3s travel = quat_unrotate(target->pose.rotation, self->travel);
    if (target->kind == PART_PLANE) {
        return plane_cast(&moving, travel, hit);
    }
    if (target->kind == PART_MESH) {
        const vec3s end = glms_vec3_add(moving.position, travel);
        return self->is_ray ? tree_cast_ray(target->tree, moving.position, end, hit)
                            : tree_sweep(target->tree, &moving, travel, hit);
    }
    const convex solid = part_convex(target, target->pose);
    return convex_cast(&solid, &moving, travel, hit);
}

// The box that a nearer hit than the first so far must touch.
static bounds remaining_bounds(const cast* self) {
    const float share = glm_min(self->first.where.fraction, 1.0F);
    return bounds_swept(self->probe.box, glms_vec3_scale(self->travel, share), 0.0F);
}

static void cast_against(cast* self, const collider* target) {
    for (uint32_t i = 0; i < target->part_count; i++) {
        const part* const shape = &target->parts[i];
        ray_hit next;
        if (bounds_overlap(remaining_bounds(self), shape->box) &&
            (shape->kind == PART_PLANE ||
             bounds_in_line(self->probe.box, self->travel, shape->box)) &&
            part_cast(shape, self, &next) && next.fraction < self->first.where.fraction) {
            next.point = pose_apply(shape->pose, next.point);
            next.normal = quat_rotate(shape->pose.rotation, next.normal);
            self->first = (cast_hit){next, target->owner, i};
        }
    }
}

static bool finish(const cast* self, cast_hit* hit) {
    if (!(self->first.where.fraction <= 1.0F)) {
        return false;
    }
    *hit = self->first;
    if (self->is_ray) {
        hit->where.point = vec3_along(self->probe.pose.position, self->travel, hit->where.fraction);
    }
    if (hit->where.fraction <= 0.0F) {
        const float length = glms_vec3_norm(self->travel);
        hit->where.normal =
            length > 0.0F ? glms_vec3_divs(self->travel, -length) : vec3_of(0.0F, 1.0F, 0.0F);
    }
    return true;
}

static bool cast_through(cast* self, const collision_space* space, query_filter filter,
                         cast_hit* hit) {
    collider_search search = {.broad = &space->broad, .box = remaining_bounds(self)};
    for (const collider* target; (target = collider_search_next(&search));) {
        if (collider_passes(target, filter)) {
            cast_against(self, target);
            search.box = remaining_bounds(self);
        }
    }
    return finish(self, hit);
}

bool collision_cast_ray(const collision_space* space, vec3s from, vec3s to, query_filter filter,
                        cast_hit* hit) {
    cast ray = cast_of_ball(from, to, 0.0F);
    return cast_through(&ray, space, filter, hit);
}

bool collision_sweep(const collision_space* space, const shape_def* shape, pose placement,
                     vec3s travel, query_filter filter, cast_hit* hit) {
    indexed_hull hull;
    cast sweep = cast_of_part(part_probe(shape, placement, &hull), travel);
    return cast_through(&sweep, space, filter, hit);
}

bool collider_cast_ray(const collider* self, vec3s from, vec3s to, ray_hit* hit) {
    cast ray = cast_of_ball(from, to, 0.0F);
    cast_against(&ray, self);
    cast_hit found;
    if (!finish(&ray, &found)) {
        return false;
    }
    *hit = found.where;
    return true;
}

// Where a ball first enters a wall. False if it never does, and if it began inside.
static bool ball_enters(const collider* wall, vec3s from, vec3s to, float radius, ray_hit* hit) {
    const vec3s travel = glms_vec3_sub(to, from);
    if (!collider_touches_box(wall,
                              bounds_swept((bounds){from, from}, travel, radius + BOX_MARGIN))) {
        return false;
    }
    cast ball = cast_of_ball(from, to, radius);
    cast_against(&ball, wall);
    *hit = ball.first.where;
    return hit->fraction > 0.0F && hit->fraction <= 1.0F;
}

static float part_safe_share(const part* self, pose placement, const collider* wall) {
    const vec3s from = pose_apply(self->pose, part_center(self));
    const vec3s to = pose_apply(placement, pose_apply(self->local, part_center(self)));
    const float radius = part_inner_radius(self);
    ray_hit hit = {.fraction = INFINITY};
    float core = 0.5F * radius;
    if (!ball_enters(wall, from, to, core, &hit)) {
        core = 0.0F;
        if (hit.fraction > 0.0F || !ball_enters(wall, from, to, core, &hit)) {
            return 1.0F;
        }
    }
    const float closing = fabsf(glms_vec3_dot(glms_vec3_sub(to, from), hit.normal));
    return glm_max(hit.fraction - (radius - core) / closing, 0.0F);
}

float collider_safe_share(const collider* self, pose placement, const collider* wall) {
    float share = 1.0F;
    if (filters_meet(&self->filter, &wall->filter) && !colliders_ignored(self, wall)) {
        for (uint32_t i = 0; i < self->part_count; i++) {
            share = glm_min(part_safe_share(&self->parts[i], placement, wall), share);
        }
    }
    return share;
}
