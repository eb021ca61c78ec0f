// Manifolds between convex solids and planes.
#include "support/collision_checks.h"

static const vec3s STILL = {{0.0F, 0.0F, 0.0F}};

// A reduced patch may leave out a point that is only this much deeper than those it keeps.
static const double DEPTH_TOLERANCE = 4e-4;

static uint32_t pair_rounds(void) {
    return SOLID_VARIETIES * SOLID_VARIETIES * (test_full_tier() ? 1500 : 40);
}

static void add_random_pair(collision_space* space, random_stream* random, uint32_t round, solid* a,
                            solid* b) {
    *a = solid_random(random, round % SOLID_VARIETIES);
    *b = solid_random(random, round / SOLID_VARIETIES % SOLID_VARIETIES);
    solid_add(a, space);
    solid_add(b, space);
}

static void remove_pair(solid* a, solid* b) {
    solid_remove(a);
    solid_remove(b);
}

static contact_list contacts_at_rest(collision_space* space, solid* a, solid* b, float slack) {
    solid_move(a, STILL, 0.5F * slack);
    solid_move(b, STILL, 0.5F * slack);
    return find_contacts(space);
}

// The widest gap that a random climb over directions finds.
static float widest_gap(const solid* a, const solid* b, vec3s start, random_stream* random) {
    float best = gap_along(a, b, start);
    for (int i = 0; i < 150; i++) {
        const vec3s step = random_vector(random, i < 50 ? 10.0F : i < 100 ? 0.2F : 0.01F);
        const vec3s direction = glms_vec3_normalize(glms_vec3_add(start, step));
        const float gap = gap_along(a, b, direction);
        if (gap > best) {
            best = gap;
            start = direction;
        }
    }
    return best;
}

static void check_manifold(const contact_list* list, const solid* a, const solid* b,
                           random_stream* random) {
    assert_int_equal(list->count, 1);
    const manifold* const contact = list->manifolds;
    const vec3s normal = normal_towards(contact, b);
    assert_near(list->deepest, gap_along(a, b, normal), DEPTH_TOLERANCE);
    assert_below(widest_gap(a, b, normal, random), list->deepest + DEPTH_TOLERANCE);
    for (uint32_t i = 0; i < contact->point_count; i++) {
        const manifold_point point = contact->points[i];
        const float half = 0.5F * point.separation;
        assert_below(solid_distance(a, vec3_along(point.position, normal, -half)), 3e-3);
        assert_below(solid_distance(b, vec3_along(point.position, normal, half)), 3e-3);
    }
}

static void separated_solids_report_their_true_gap(void** state) {
    random_stream random = {1};
    for (uint32_t round = 0; round < pair_rounds(); round++) {
        solid a;
        solid b;
        add_random_pair(*state, &random, round, &a, &b);
        a.pose.position = random_vector(&random, 20.0F);
        const vec3s direction = random_direction(&random);
        const float gap = random_between(&random, 0.002F, 0.03F);
        solid_rest_at(&b, vec3_along(solid_farthest(&a, direction), direction, gap), direction);
        assert_int_equal(contacts_at_rest(*state, &a, &b, gap - 5e-4F).count, 0);
        const contact_list list = contacts_at_rest(*state, &a, &b, gap + 5e-4F);
        check_manifold(&list, &a, &b, &random);
        assert_near(list.deepest, gap, DEPTH_TOLERANCE);
        assert_above(glms_vec3_dot(normal_towards(list.manifolds, &b), direction), 0.999);
        remove_pair(&a, &b);
    }
}

static void overlapping_solids_report_the_shortest_way_out(void** state) {
    random_stream random = {2};
    for (uint32_t round = 0; round < pair_rounds(); round++) {
        solid a;
        solid b;
        add_random_pair(*state, &random, round, &a, &b);
        const vec3s direction = random_direction(&random);
        const float depth = powf(10.0F, random_between(&random, -7.0F, -1.0F));
        solid_rest_at(&b, vec3_along(solid_farthest(&a, direction), direction, -depth), direction);
        const contact_list list = contacts_at_rest(*state, &a, &b, 0.1F);
        check_manifold(&list, &a, &b, &random);
        assert_above(list.deepest, -depth - 1e-5);
        remove_pair(&a, &b);
    }
}

// Shared centres, axes and planes leave the searches with ties and flat simplices.
static void exactly_aligned_solids_get_sound_contacts(void** state) {
    random_stream random = {3};
    for (uint32_t round = 0; round < pair_rounds(); round++) {
        solid pair[2];
        for (int i = 0; i < 2; i++) {
            const gpn_shape_type type = (gpn_shape_type)(random_next(&random) % 5);
            const vec3s size = vec3_of(type == GPN_SHAPE_BOX ? 0.25F : 0.125F, 0.25F, 0.5F);
            pair[i] = type == GPN_SHAPE_HULL ? solid_cut_half(0.125F)
                                             : solid_primitive(type, size, pose_identity());
            vec3s turn = STILL;
            turn.raw[round % 3] = (float)(random_next(&random) % 4) * GLM_PI_2f;
            pair[i].pose.rotation = quat_turned(pair[i].pose.rotation, turn);
            for (int axis = 0; axis < 3; axis++) {
                pair[i].pose.position.raw[axis] = (float)(random_next(&random) % 3) * 0.125F;
            }
            solid_add(&pair[i], *state);
        }
        const contact_list list = contacts_at_rest(*state, &pair[0], &pair[1], 1.0F);
        assert_int_equal(list.count, 1);
        const vec3s normal = normal_towards(list.manifolds, &pair[1]);
        assert_near(list.deepest, gap_along(&pair[0], &pair[1], normal), 1e-3);
        assert_below(widest_gap(&pair[0], &pair[1], normal, &random), list.deepest + 1e-3);
        remove_pair(&pair[0], &pair[1]);
    }
}

static void a_tilted_plane_meets_the_lowest_point(void** state) {
    random_stream random = {4};
    for (uint32_t round = 0; round < 800; round++) {
        solid body = solid_random(&random, round % SOLID_VARIETIES);
        solid plane = solid_primitive(GPN_SHAPE_PLANE, STILL, pose_at(1.0F, 2.0F, 3.0F));
        plane.pose.rotation = round % 3 ? random_rotation(&random) : plane.pose.rotation;
        const vec3s normal = quat_rotate(plane.pose.rotation, UP);
        const float gap = random_between(&random, -0.3F, 0.009F);
        const vec3s place = vec3_of(random_between(&random, -50.0F, 50.0F), gap, 7.0F);
        solid_rest_at(&body, pose_apply(plane.pose, place), normal);
        solid_add(&body, *state);
        solid_add(&plane, *state);
        const contact_list list = contacts_at_rest(*state, &plane, &body, 0.01F);
        assert_int_equal(list.count, 1);
        assert_near(list.deepest, gap, DEPTH_TOLERANCE);
        assert_above(glms_vec3_dot(normal_towards(list.manifolds, &body), normal), 0.99999);
        remove_pair(&plane, &body);
    }
}

// Every level direction has a contact point at least this far from the body's centre.
static float footprint_radius(const manifold* contact, vec3s center) {
    float least = INFINITY;
    for (int step = 0; step < 32; step++) {
        const float angle = (float)step * GLM_PIf / 16.0F;
        float farthest = -INFINITY;
        for (uint32_t i = 0; i < contact->point_count; i++) {
            const vec3s offset = glms_vec3_sub(contact->points[i].position, center);
            farthest = fmaxf(farthest, offset.x * cosf(angle) + offset.z * sinf(angle));
        }
        least = fminf(least, farthest);
    }
    return least;
}

static float distance_to_points(vec3s point, const manifold* contact) {
    float least = INFINITY;
    for (uint32_t i = 0; i < contact->point_count; i++) {
        least = fminf(least, glms_vec3_distance(point, contact->points[i].position));
    }
    return least;
}

// Each has a flat top at y = 0 that is at least 0.3 m in radius.
static solid flat_base(uint32_t variety) {
    solid base = solid_primitive(GPN_SHAPE_PLANE, STILL, pose_identity());
    if (variety == 1) {
        base = solid_primitive(GPN_SHAPE_BOX, vec3_of(100.0F, 1.0F, 100.0F), pose_at(9, -0.5F, 4));
    } else if (variety == 2) {
        base = solid_primitive(GPN_SHAPE_CYLINDER, vec3_of(0.4F, 0.2F, 0), pose_at(0, -0.1F, 0));
    } else if (variety == 3) {
        base = solid_cut_half(0.4F);
        base.pose.rotation = (versors){{1.0F, 0.0F, 0.0F, 0.0F}};
    } else if (variety == 4) {
        base = solid_mesh(mesh_terrain(30, 2.0F, NULL));
    }
    return base;
}

static void flat_faces_keep_four_wide_points_as_they_tremble(void** state) {
    random_stream random = {5};
    const solid tops[] = {
        solid_cut_half(0.1F),
        solid_primitive(GPN_SHAPE_CYLINDER, vec3_of(0.1F, 0.3F, 0.0F), pose_identity()),
        solid_primitive(GPN_SHAPE_BOX, vec3_of(0.13F, 0.006F, 0.4F), pose_identity()),
    };
    for (uint32_t round = 0; round < 15; round++) {
        solid base = flat_base(round % 5);
        solid top = tops[round / 5];
        solid_add(&base, *state);
        solid_add(&top, *state);
        manifold first = {0};
        for (int tick = 0; tick < 100; tick++) {
            const vec3s turn = vec3_along(random_vector(&random, 1e-4F), UP, 0.3F);
            top.pose.rotation = quat_turned(pose_identity().rotation, turn);
            top.pose.position = random_vector(&random, 1e-4F);
            top.pose.position.y += 0.5F * top.size.y;
            const contact_list list = contacts_at_rest(*state, &base, &top, 0.008F);
            assert_int_equal(list.count, 1);
            assert_int_equal(list.point_count, 4);
            first = tick == 0 ? list.manifolds[0] : first;
            assert_true(list.manifolds->key == first.key);
            assert_above(normal_towards(list.manifolds, &top).y, 0.99999);
            assert_above(footprint_radius(list.manifolds, top.pose.position), 0.06);
            for (int i = 0; i < 4; i++) {
                assert_below(distance_to_points(list.manifolds->points[i].position, &first), 1e-3);
            }
        }
        remove_pair(&base, &top);
    }
}

static void lying_capsules_and_cylinders_touch_at_both_ends_as_they_roll(void** state) {
    const versors lying = quat_turned(pose_identity().rotation, vec3_of(0.0F, 0.0F, GLM_PI_2f));
    for (uint32_t round = 0; round < 14; round++) {
        const gpn_shape_type type = round < 7 ? GPN_SHAPE_CAPSULE : GPN_SHAPE_CYLINDER;
        solid base = flat_base(round % 7);
        if (round % 7 >= 5) {
            base = solid_primitive(round % 7 == 5 ? GPN_SHAPE_CAPSULE : GPN_SHAPE_CYLINDER,
                                   vec3_of(0.1F, 1.0F, 0.0F), (pose){{{0.1F, -0.1F, 0.0F}}, lying});
        }
        solid top = solid_primitive(type, vec3_of(0.05F, 0.4F, 0.0F), pose_at(0.0F, 0.049F, 0.0F));
        solid_add(&base, *state);
        solid_add(&top, *state);
        for (int tick = 0; tick < 50; tick++) {
            top.pose.rotation = quat_turned(lying, vec3_of(0.13F * (float)tick, 0.0F, 0.0F));
            const contact_list list = contacts_at_rest(*state, &base, &top, 0.008F);
            assert_int_equal(list.point_count, 2);
            assert_near(list.deepest, -0.001, 1e-5);
            assert_below(distance_to_points(vec3_of(-0.2F, -5e-4F, 0.0F), list.manifolds), 5e-4);
            assert_below(distance_to_points(vec3_of(0.2F, -5e-4F, 0.0F), list.manifolds), 5e-4);
        }
        remove_pair(&base, &top);
    }
}

// How much further than its gap the travel would take the body: what a solver would take away.
static float overshoot(const contact_list* list, const solid* body, vec3s travel) {
    return list->count == 0
               ? 0.0F
               : -glms_vec3_dot(normal_towards(list->manifolds, body), travel) - list->deepest;
}

static void fast_bodies_are_stopped_by_what_they_hit_and_not_by_what_they_pass(void** state) {
    random_stream random = {6};
    for (uint32_t round = 0; round < pair_rounds(); round++) {
        solid a;
        solid b;
        add_random_pair(*state, &random, round, &a, &b);
        const vec3s side = random_direction(&random);
        const vec3s ahead = glms_vec3_normalize(glms_vec3_cross(side, random_direction(&random)));
        const vec3s travel = glms_vec3_scale(ahead, 3.0F);
        const float clearance = random_between(&random, 0.001F, 0.03F);
        solid_rest_at(&b, vec3_along(solid_farthest(&a, side), side, clearance), side);
        b.pose.position = vec3_along(b.pose.position, travel, -0.5F);
        solid_move(&b, travel, 0.01F);
        contact_list list = find_contacts(*state);
        assert_below(overshoot(&list, &b, travel), 0.0);

        const vec3s aim = glms_vec3_sub(pose_apply(a.pose, a.hull.center),
                                        quat_rotate(b.pose.rotation, b.hull.center));
        b.pose.position = vec3_along(aim, travel, -0.5F);
        solid_move(&b, travel, 0.0F);
        list = find_contacts(*state);
        assert_above(overshoot(&list, &b, travel), 0.5);
        solid_move(&b, glms_vec3_negate(travel), 0.01F);
        assert_int_equal(find_contacts(*state).count, 0);
        remove_pair(&a, &b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        space_test(separated_solids_report_their_true_gap),
        space_test(overlapping_solids_report_the_shortest_way_out),
        space_test(exactly_aligned_solids_get_sound_contacts),
        space_test(a_tilted_plane_meets_the_lowest_point),
        space_test(flat_faces_keep_four_wide_points_as_they_tremble),
        space_test(lying_capsules_and_cylinders_touch_at_both_ends_as_they_roll),
        space_test(fast_bodies_are_stopped_by_what_they_hit_and_not_by_what_they_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
