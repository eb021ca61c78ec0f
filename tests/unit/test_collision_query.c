// Rays, nearest points, overlaps and the mass of shapes.
#include "support/collision_checks.h"

enum { ROUNDS = 150 * SOLID_VARIETIES };

static solid add_random(collision_space* space, random_stream* random, uint32_t round) {
    solid body = solid_random(random, round % SOLID_VARIETIES);
    body.pose.position = random_vector(random, 5.0F);
    solid_add(&body, space);
    return body;
}

static void nearest_points_and_overlaps_follow_the_surface(void** state) {
    random_stream random = {1};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        solid body = add_random(*state, &random, round);
        const vec3s direction = random_direction(&random);
        const vec3s surface = solid_farthest(&body, direction);
        const vec3s inside = pose_apply(body.pose, body.hull.center);
        const vec3s nearest =
            collider_nearest_point(body.collider, vec3_along(surface, direction, 0.2F));
        assert_below(glms_vec3_distance(nearest, surface), 1e-3);
        assert_true(glms_vec3_eqv(collider_nearest_point(body.collider, inside), inside));

        const vec3s across = glms_vec3_cross(direction, random_direction(&random));
        const vec3s along = glms_vec3_cross(direction, across);
        const vec3s middles[2] = {vec3_along(surface, direction, 1e-4F), inside};
        for (int i = 0; i < 2; i++) {
            const vec3s blade[4] = {
                glms_vec3_add(middles[i], across), glms_vec3_add(middles[i], along),
                glms_vec3_sub(middles[i], across), glms_vec3_sub(middles[i], along)};
            assert_int_equal(collider_touches_points(body.collider, blade, 4), i);
        }

        solid other = add_random(*state, &random, round / SOLID_VARIETIES);
        solid_rest_at(&other, vec3_along(surface, direction, 0.05F), direction);
        solid_move(&other, UP, 1.0F);
        assert_true(colliders_within(body.collider, other.collider, 0.0501F));
        assert_false(colliders_within(other.collider, body.collider, 0.0499F));
        solid_remove(&other);
        solid_remove(&body);
    }
}

// The first of 2,000 even steps that is inside.
static float march(const solid* body, vec3s from, vec3s to) {
    for (int step = 0; step <= 2000; step++) {
        if (solid_distance(body, glms_vec3_lerp(from, to, (float)step / 2000.0F)) < -1e-5F) {
            return (float)step / 2000.0F;
        }
    }
    return INFINITY;
}

static void check_ray(const collider* target, const solid* body, vec3s from, vec3s to) {
    ray_hit hit;
    if (!collider_cast_ray(target, from, to, &hit)) {
        assert_true(isinf(march(body, from, to)));
        return;
    }
    assert_between(hit.fraction, 0.0, fminf(march(body, from, to), 1.0F));
    assert_below(glms_vec3_distance(hit.point, glms_vec3_lerp(from, to, hit.fraction)), 1e-5);
    assert_below(solid_distance(body, hit.point), 1e-4);
    assert_below(glms_vec3_dot(hit.normal, glms_vec3_sub(to, from)), 0.0);
    if (hit.fraction > 0.0F) {
        assert_above(solid_distance(body, vec3_along(hit.point, hit.normal, 0.01F)), 0.001);
    }
}

static void rays_stop_where_they_enter(void** state) {
    random_stream random = {2};
    for (uint32_t round = 0; round < ROUNDS / 2; round++) {
        solid body = add_random(*state, &random, round);
        const vec3s aim = glms_vec3_add(body.pose.position, random_vector(&random, 0.1F));
        const vec3s from = glms_vec3_add(aim, random_vector(&random, 0.5F));
        check_ray(body.collider, &body, from, glms_vec3_lerp(from, aim, 1.2F));
        solid_remove(&body);
    }
}

static void planes_and_closed_meshes_answer_as_solids(void** state) {
    random_stream random = {3};
    for (uint32_t round = 0; round < 600; round++) {
        const pose placement = {random_vector(&random, 0.2F), random_rotation(&random)};
        const solid shape = solid_primitive(round % 3 ? GPN_SHAPE_BOX : GPN_SHAPE_PLANE,
                                            vec3_of(0.8F, 0.5F, 1.0F), placement);
        solid body = round % 3 ? solid_mesh(mesh_of_shape(GPN_SHAPE_BOX, shape.size)) : shape;
        body.pose = placement;
        solid_add(&body, *state);
        const vec3s point = random_vector(&random, 0.9F);
        const float distance = solid_distance(&shape, point);
        const vec3s nearest = collider_nearest_point(body.collider, point);
        assert_near(glms_vec3_distance(nearest, point), fmaxf(distance, 0.0F), 1e-5);
        assert_below(solid_distance(&shape, nearest), 1e-5);
        assert_int_equal(collider_touches_points(body.collider, &point, 1), distance < 0.0F);
        check_ray(body.collider, &shape, point, random_vector(&random, 0.9F));

        solid ball = solid_primitive(GPN_SHAPE_SPHERE, vec3_of(0.1F, 0, 0),
                                     (pose){point, placement.rotation});
        solid_add(&ball, *state);
        assert_int_equal(colliders_within(ball.collider, body.collider, 0.2F), distance < 0.3F);
        solid_remove(&ball);
        solid_remove(&body);
    }
}

static void no_ray_slips_between_triangles(void** state) {
    random_stream random = {4};
    solid floor = solid_mesh(mesh_terrain(64, 8.0F, NULL));
    solid_add(&floor, *state);
    for (int round = 0; round < 2000; round++) {
        const vec3s vertex =
            vec3_of((float)(round % 61 - 30) / 8.0F, 0, (float)(round % 59 - 30) / 8.0F);
        const vec3s offset =
            vec3_along(random_vector(&random, (float)(round % 3)), UP, round % 2 ? 3 : -3);
        ray_hit hit;
        assert_true(collider_cast_ray(floor.collider, glms_vec3_add(vertex, offset),
                                      glms_vec3_sub(vertex, offset), &hit));
        assert_near(hit.fraction, 0.5, 1e-5);
        assert_above(hit.normal.y * offset.y, 0.9);
    }
    solid_remove(&floor);
}

static const query_filter EVERYTHING = {.mask = UINT32_MAX};

static void check_sweep(collision_space* space, solid* probe, const solid* target, vec3s surface,
                        vec3s normal, random_stream* random) {
    const vec3s back = vec3_along(random_vector(random, 0.5F), normal, 1.0F);
    solid_rest_at(probe, glms_vec3_add(surface, back), normal);
    const shape_def shape = solid_shape(probe);
    cast_hit hit;
    assert_false(collision_sweep(space, &shape, probe->pose, glms_vec3_scale(back, -0.99F),
                                 EVERYTHING, &hit));
    assert_true(collision_sweep(space, &shape, probe->pose, glms_vec3_scale(back, -4.0F),
                                EVERYTHING, &hit));
    assert_ptr_equal(hit.owner, target);
    assert_near(hit.where.fraction, 0.25, 2e-4);
    assert_above(glms_vec3_dot(hit.where.normal, back), 0.0);
    assert_below(fabsf(glms_vec3_dot(glms_vec3_sub(hit.where.point, surface), normal)), 5e-4);
    probe->pose.position = vec3_along(probe->pose.position, back, -1.0F);
    assert_below(solid_distance(probe, hit.where.point), 1e-3);
}

static void count_visit(void* owner, void* context) {
    *(int*)context += owner != NULL;
}

static int overlaps(collision_space* space, const solid* probe, query_filter filter) {
    const shape_def shape = solid_shape(probe);
    int count = 0;
    collision_visit_overlaps(space, &shape, probe->pose, filter, count_visit, &count);
    return count;
}

// Two convex solids that touch at their farthest points along a direction have not touched before,
// whichever way they came from its side.
static void sweeps_and_overlaps_find_where_solids_touch(void** state) {
    random_stream random = {6};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        solid target = solid_random(&random, round % SOLID_VARIETIES);
        target.pose.position = random_vector(&random, 5.0F);
        vec3s normal = random_direction(&random);
        vec3s surface = solid_farthest(&target, normal);
        const pose placement = target.pose;
        if (round % 7 == 0 && target.type == GPN_SHAPE_BOX) {
            target = solid_mesh(mesh_of_shape(GPN_SHAPE_BOX, target.size));
        } else if (round % 7 < 2) {
            target = round % 7 ? solid_mesh(mesh_terrain(8, 4.0F, NULL))
                               : solid_primitive(GPN_SHAPE_PLANE, UP, placement);
            normal = quat_rotate(placement.rotation, UP);
            surface = pose_apply(placement, vec3_of(0.3F, 0.0F, -0.1F));
        }
        target.pose = placement;
        solid_add(&target, *state);
        solid probe = solid_random(&random, round / SOLID_VARIETIES % SOLID_VARIETIES);
        check_sweep(*state, &probe, &target, surface, normal, &random);
        solid_rest_at(&probe, vec3_along(surface, normal, 2e-4F), normal);
        assert_int_equal(overlaps(*state, &probe, EVERYTHING), 0);
        const vec3s inside = pose_apply(probe.pose, probe.hull.center);
        probe.pose.position = glms_vec3_add(probe.pose.position, glms_vec3_sub(surface, inside));
        assert_int_equal(overlaps(*state, &probe, EVERYTHING), 1);
        const shape_def shape = solid_shape(&probe);
        cast_hit hit;
        assert_true(collision_sweep(*state, &shape, probe.pose, normal, EVERYTHING, &hit));
        assert_near(hit.where.fraction, 0.0, 0.0);
        solid_remove(&target);
    }
}

static bool is_not(void* owner, void* context) {
    return owner != context;
}

static void casts_find_the_nearest_shape_that_the_filter_allows(void** state) {
    // Collider i has balls at x = i, and 10 + i, and the group 1 << i.
    collider* row[4];
    for (uint32_t i = 0; i < 4; i++) {
        const shape_def shapes[2] = {
            {.type = GPN_SHAPE_SPHERE, .size.x = 0.25F, .local = pose_at(0, 0, 0)},
            {.type = GPN_SHAPE_SPHERE, .size.x = 0.25F, .local = pose_at(10, 0, 0)}};
        const collider_def def = {shapes, 2, pose_at((float)i, 0, 0), {.group = 1U << i}, &row[i]};
        row[i] = collider_create(*state, &def);
    }
    const vec3s left = vec3_of(-1000.0F, 0, 0);
    const vec3s right = vec3_of(1000.0F, 0, 0);
    cast_hit hit;
    assert_true(collision_cast_ray(*state, left, right, EVERYTHING, &hit));
    assert_true(hit.owner == &row[0] && hit.shape == 0);
    assert_near(hit.where.point.x, -0.25, 1e-3);
    assert_true(collision_cast_ray(*state, right, left, (query_filter){7, is_not, &row[2]}, &hit));
    assert_true(hit.owner == &row[1] && hit.shape == 1);
    assert_near(hit.where.point.x, 11.25, 1e-3);
    assert_near(hit.where.normal.x, 1.0, 1e-4);
    assert_false(collision_cast_ray(*state, left, right, (query_filter){.mask = 16}, &hit));

    const solid bar = solid_primitive(GPN_SHAPE_BOX, vec3_of(40, 1, 1), pose_identity());
    collider_set_enabled(row[0], false);
    assert_int_equal(overlaps(*state, &bar, EVERYTHING), 3);
    assert_int_equal(overlaps(*state, &bar, (query_filter){7, is_not, &row[2]}), 1);
    for (uint32_t i = 0; i < 4; i++) {
        collider_destroy(row[i]);
    }
}

static int visits(collision_space* space, float low_x, float high_x) {
    int count = 0;
    collision_visit_box(space, vec3_of(low_x, 0, 0), vec3_of(high_x, 0, 0), count_visit, &count);
    return count;
}

static void a_box_visits_enabled_colliders_where_they_are(void** state) {
    static solid row[5];
    for (int i = 0; i < 5; i++) {
        row[i] = solid_primitive(GPN_SHAPE_SPHERE, vec3_of(0.3F, 0, 0), pose_at((float)i, 0, 0));
        solid_add(&row[i], *state);
        solid_move(&row[i], vec3_of(9.0F, 0.0F, 0.0F), 1.0F);
    }
    assert_int_equal(visits(*state, 0.8F, 2.8F), 3);
    assert_int_equal(visits(*state, 1.4F, 1.6F), 0);
    collider_set_enabled(row[2].collider, false);
    assert_int_equal(visits(*state, -9.0F, 9.0F), 4);
    for (int i = 0; i < 5; i++) {
        solid_remove(&row[i]);
    }
}

// A random point of the box around a solid. Its weight is that box's volume, or 0 outside the
// solid.
static float sample_point(const solid* body, const vec3s limits[2], random_stream* random,
                          vec3s* point) {
    float volume = 1.0F;
    for (int axis = 0; axis < 3; axis++) {
        point->raw[axis] = random_between(random, limits[0].raw[axis], limits[1].raw[axis]);
        volume *= limits[1].raw[axis] - limits[0].raw[axis];
    }
    return solid_distance(body, *point) < 0.0F ? volume : 0.0F;
}

static void find_limits(const solid* body, vec3s limits[2]) {
    for (int i = 0; i < 6; i++) {
        vec3s direction = glms_vec3_zero();
        direction.raw[i / 2] = i % 2 ? 1.0F : -1.0F;
        limits[i % 2].raw[i / 2] = solid_farthest(body, direction).raw[i / 2];
    }
}

static void the_mass_of_compounds_matches_sampling(void** state) {
    (void)state;
    random_stream random = {5};
    for (uint32_t round = 0; round < 6; round++) {
        solid parts[2] = {solid_random(&random, round), solid_random(&random, (round + 2) % 6)};
        shape_def shapes[2];
        vec3s limits[2][2];
        for (int i = 0; i < 2; i++) {
            parts[i].pose.position = random_vector(&random, 0.1F);
            shapes[i] = solid_shape(&parts[i]);
            shapes[i].local = parts[i].pose;
            find_limits(&parts[i], limits[i]);
        }
        const mass_properties mass = shapes_mass_properties(shapes, 2, 3.0F);
        const vec3s axis = random_direction(&random);
        vec3s offset_sum = glms_vec3_zero();
        double moment = 0.0;
        double volume = 0.0;
        for (int sample = 0; sample < 100000; sample++) {
            vec3s point;
            const float weight =
                sample_point(&parts[sample % 2], limits[sample % 2], &random, &point);
            const vec3s offset = glms_vec3_sub(point, mass.center);
            offset_sum = vec3_along(offset_sum, offset, weight);
            moment += weight * glms_vec3_norm2(glms_vec3_cross(offset, axis));
            volume += weight;
        }
        assert_near(mass.mass, 3.0, 0.0);
        assert_below(glms_vec3_norm(offset_sum) / volume, 0.002);
        const float inertia = glms_vec3_dot(glms_mat3_mulv(mass.inertia, axis), axis);
        assert_near(inertia / (3.0 * moment / volume), 1.0, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        space_test(nearest_points_and_overlaps_follow_the_surface),
        space_test(rays_stop_where_they_enter),
        space_test(planes_and_closed_meshes_answer_as_solids),
        space_test(no_ray_slips_between_triangles),
        space_test(sweeps_and_overlaps_find_where_solids_touch),
        space_test(casts_find_the_nearest_shape_that_the_filter_allows),
        space_test(a_box_visits_enabled_colliders_where_they_are),
        cmocka_unit_test(the_mass_of_compounds_matches_sampling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
