// Manifolds against triangle meshes.
#include "support/collision_checks.h"

#include "mesh/mesh.h"

static const vec3s STILL = {{0.0F, 0.0F, 0.0F}};

static uint32_t rounds(void) {
    return SOLID_VARIETIES * (test_full_tier() ? 3000 : 100);
}

// Two squares side by side with unlike vertices, so that their triangles share no edge.
static const gpn_mesh* mesh_unjoined_tiles(void) {
    static const gpn_vec3 positions[] = {{-3, 0, -3}, {-3, 0, 3}, {0, 0, 3}, {0, 0, -3},
                                         {0, 0, -4},  {0, 0, 4},  {3, 0, 4}, {3, 0, -4}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 0, 0, 1};
    const gpn_mesh_def def = {
        .size = sizeof def,
        .arrays = {
            .vertex_count = 8, .triangle_count = 5, .positions = positions, .indices = indices}};
    const gpn_mesh* mesh = NULL;
    assert_int_equal(mesh_create(&def, &mesh), GPN_OK);
    return mesh;
}

static void slide_over(collision_space* space, const gpn_mesh* mesh) {
    random_stream random = {1};
    solid floor = solid_mesh(mesh);
    floor.pose = (pose){vec3_of(3.0F, 1.0F, -2.0F), random_rotation(&random)};
    solid_add(&floor, space);
    for (uint32_t round = 0; round < rounds(); round++) {
        const vec3s up = quat_rotate(floor.pose.rotation, round % 3 ? UP : glms_vec3_negate(UP));
        solid body = solid_random(&random, round % SOLID_VARIETIES);
        body.pose.rotation = round % 5 ? body.pose.rotation : floor.pose.rotation;
        const float gap = random_between(&random, -4e-4F, 0.003F);
        vec3s place = random_vector(&random, 0.4F);
        vec3s travel = random_vector(&random, round % 7 ? 0.2F : 0.0F);
        place.y = travel.y = 0.0F;
        solid_rest_at(&body, vec3_along(pose_apply(floor.pose, place), up, gap), up);
        solid_add(&body, space);
        solid_move(&body, vec3_along(quat_rotate(floor.pose.rotation, travel), up, -1e-3F), 0.008F);
        const contact_list list = find_contacts(space);
        assert_int_equal(list.count, 1);
        assert_above(glms_vec3_dot(normal_towards(list.manifolds, &body), up), 0.99999);
        assert_near(list.deepest, gap, 4e-4);
        solid_remove(&body);
    }
    solid_remove(&floor);
}

static void both_sides_of_a_floor_of_100000_triangles_act_as_a_plane(void** state) {
    slide_over(*state, mesh_terrain(224, 20.0F, NULL));
}

static void nothing_catches_on_a_seam_between_unjoined_tiles(void** state) {
    slide_over(*state, mesh_unjoined_tiles());
}

static const manifold* deepest_manifold(const contact_list* list) {
    for (uint32_t i = 0; i < list->count * MANIFOLD_MAX_POINTS; i++) {
        const manifold* const contact = &list->manifolds[i / MANIFOLD_MAX_POINTS];
        const uint32_t point = i % MANIFOLD_MAX_POINTS;
        if (point < contact->point_count && contact->points[point].separation == list->deepest) {
            return contact;
        }
    }
    return list->manifolds;
}

static void a_closed_mesh_is_met_on_its_faces_edges_and_corners(void** state) {
    random_stream random = {2};
    const solid box = solid_primitive(GPN_SHAPE_BOX, vec3_of(1.0F, 0.03F, 0.6F), pose_identity());
    solid table = solid_mesh(mesh_of_shape(GPN_SHAPE_BOX, box.size));
    solid_add(&table, *state);
    for (uint32_t round = 0; round < rounds(); round++) {
        solid body = solid_random(&random, round % SOLID_VARIETIES);
        vec3s direction = random_direction(&random);
        for (uint32_t i = 0; i < round % 3; i++) {
            direction.raw[random_next(&random) % 2 + i] = 0.0F;
        }
        direction = glms_vec3_normalize(direction);
        const float gap = random_between(&random, -3e-4F, 0.005F);
        solid_rest_at(&body, vec3_along(solid_farthest(&box, direction), direction, gap),
                      direction);
        solid_add(&body, *state);
        solid_move(&body, STILL, 0.008F);
        const contact_list list = find_contacts(*state);
        assert_in_range(list.count, 1, 4);
        assert_near(list.deepest, gap, 8e-4);
        const vec3s normal = normal_towards(deepest_manifold(&list), &body);
        const bool corners_overlap = round % 3 == 0 && gap < 0.0F;
        if (!corners_overlap) {
            assert_near(gap_along(&box, &body, normal), gap, 0.02);
        }
        solid_remove(&body);
    }
    solid_remove(&table);
}

static float valley(float x, float z) {
    (void)z;
    return fabsf(x);
}

static void a_ball_in_a_valley_touches_both_slopes(void** state) {
    solid ground = solid_mesh(mesh_terrain(40, 2.0F, valley));
    solid ball = solid_primitive(GPN_SHAPE_SPHERE, vec3_of(0.2F, 0, 0), pose_at(0, 0.28F, 0.013F));
    solid_add(&ground, *state);
    solid_add(&ball, *state);
    const contact_list list = find_contacts(*state);
    assert_int_equal(list.count, 2);
    assert_int_equal(list.point_count, 2);
    assert_true(list.manifolds[0].key != list.manifolds[1].key);
    assert_near(list.deepest, 0.28 * sqrt(0.5) - 0.2, 1e-5);
    assert_near(list.manifolds[0].normal.x + list.manifolds[1].normal.x, 0.0, 1e-5);
    assert_near(list.manifolds[0].normal.y, sqrt(0.5), 1e-5);
    solid_remove(&ball);
    solid_remove(&ground);
}

static float hills(float x, float z) {
    return 0.15F * sinf(4.0F * x) * cosf(3.0F * z);
}

// How far the mesh's vertices reach into the body, or the body's points below the hills.
static float depth_in_hills(const solid* body, const gpn_mesh* mesh, random_stream* random) {
    const gpn_mesh_arrays* const arrays = &mesh_info(mesh)->arrays;
    float depth = -INFINITY;
    for (uint32_t i = 0; i < arrays->vertex_count; i++) {
        const vec3s vertex = vec3_from_public(arrays->positions[i]);
        if (glms_vec3_distance2(vertex, body->pose.position) < 0.25F) {
            depth = fmaxf(depth, -solid_distance(body, vertex));
        }
    }
    for (int i = 0; i < 50; i++) {
        const vec3s point = solid_farthest(body, random_direction(random));
        depth = fmaxf(depth, hills(point.x, point.z) - point.y);
    }
    return depth;
}

// The share of the travel after which the first contact point closes.
static float free_share(const contact_list* list, const solid* body, vec3s travel) {
    float share = 1.0F;
    for (uint32_t i = 0; i < list->count; i++) {
        const manifold* const contact = &list->manifolds[i];
        const float closing = -glms_vec3_dot(normal_towards(contact, body), travel);
        for (uint32_t j = 0; closing > 0.0F && j < contact->point_count; j++) {
            share = fminf(share, contact->points[j].separation / closing);
        }
    }
    return share;
}

static void fast_bodies_stop_at_the_surface_of_hills(void** state) {
    random_stream random = {3};
    solid ground = solid_mesh(mesh_terrain(80, 5.0F, hills));
    solid_add(&ground, *state);
    for (uint32_t round = 0; round < rounds() / 2; round++) {
        solid body = solid_random(&random, round % SOLID_VARIETIES);
        solid_rest_at(&body, vec3_along(random_vector(&random, 0.4F), UP, 0.6F), UP);
        vec3s travel = random_vector(&random, 1.0F);
        travel.y = -1.3F;
        solid_add(&body, *state);
        solid_move(&body, travel, 0.008F);
        const contact_list list = find_contacts(*state);
        body.pose.position =
            vec3_along(body.pose.position, travel, free_share(&list, &body, travel));
        assert_below(depth_in_hills(&body, ground.mesh, &random), 0.008);
        solid_move(&body, STILL, 0.0F);
        assert_true(colliders_within(body.collider, ground.collider, 0.015F));
        solid_remove(&body);
    }
    solid_remove(&ground);
}

static void a_sunken_blade_is_lifted_out_of_a_closed_mesh(void** state) {
    solid floor = solid_mesh(mesh_of_shape(GPN_SHAPE_BOX, vec3_of(4.0F, 1.0F, 4.0F)));
    solid blade = solid_primitive(GPN_SHAPE_BOX, vec3_of(0.05F, 0.006F, 0.9F), pose_identity());
    solid_add(&floor, *state);
    solid_add(&blade, *state);
    for (int millimetres = 1; millimetres < 14; millimetres++) {
        const float depth = 0.001F * (float)millimetres;
        solid_rest_at(&blade, vec3_of(0.1F, 0.5F - depth, 0.2F), UP);
        solid_move(&blade, STILL, 0.008F);
        const contact_list list = find_contacts(*state);
        assert_int_equal(list.count, 1);
        assert_near(list.deepest, -depth, 1e-5);
        assert_above(normal_towards(list.manifolds, &blade).y, 0.9999);
    }
    solid_remove(&blade);
    solid_remove(&floor);
}

// For each small triangle, the shortest way out is to the side.
static void what_has_pierced_a_sheet_is_pushed_back(void** state) {
    random_stream random = {4};
    solid ground = solid_mesh(mesh_terrain(80, 5.0F, hills));
    solid_add(&ground, *state);
    for (int round = 0; round < 200; round++) {
        solid blade = solid_primitive(GPN_SHAPE_BOX, vec3_of(0.03F, 0.9F, 0.006F), pose_identity());
        blade.pose.rotation = quat_turned(blade.pose.rotation, random_vector(&random, 0.3F));
        vec3s tip = random_vector(&random, 2.0F);
        const float depth = random_between(&random, 0.01F, 0.05F);
        tip.y = hills(tip.x, tip.z) - depth;
        solid_rest_at(&blade, tip, UP);
        solid_add(&blade, *state);
        const contact_list list = find_contacts(*state);
        assert_between(list.deepest, -depth - 0.02, -0.5 * depth);
        assert_above(normal_towards(deepest_manifold(&list), &blade).y, 0.8);
        solid_remove(&blade);
    }
    solid_remove(&ground);
}

static void a_plank_that_reaches_under_a_sheet_does_not_touch_it(void** state) {
    solid sheet = solid_mesh(mesh_terrain(20, 2.0F, NULL));
    solid plank =
        solid_primitive(GPN_SHAPE_BOX, vec3_of(2.0F, 0.02F, 0.3F), pose_at(1.3F, 0.05F, 0));
    plank.pose.rotation = quat_turned(plank.pose.rotation, vec3_of(0.0F, 0.0F, 0.5F));
    solid_add(&sheet, *state);
    solid_add(&plank, *state);
    solid_move(&plank, STILL, 0.008F);
    assert_int_equal(find_contacts(*state).count, 0);
    solid_remove(&plank);
    solid_remove(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        space_test(both_sides_of_a_floor_of_100000_triangles_act_as_a_plane),
        space_test(nothing_catches_on_a_seam_between_unjoined_tiles),
        space_test(a_closed_mesh_is_met_on_its_faces_edges_and_corners),
        space_test(a_ball_in_a_valley_touches_both_slopes),
        space_test(fast_bodies_stop_at_the_surface_of_hills),
        space_test(a_sunken_blade_is_lifted_out_of_a_closed_mesh),
        space_test(what_has_pierced_a_sheet_is_pushed_back),
        space_test(a_plank_that_reaches_under_a_sheet_does_not_touch_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
