#include "mesh/hull.h"
#include "mesh/mesh.h"
#include "mesh/primitive.h"
#include "mesh/slice.h"
#include "support/mesh_checks.h"
#include "support/test.h"

#include <stdio.h>
#include <unistd.h>

static bool face_passes(const convex_hull* hull, uint32_t face, uint32_t from, uint32_t to) {
    const uint8_t* const corners = &hull->corners[hull->faces[face].first_corner];
    const uint32_t count = hull->faces[face].corner_count;
    for (uint32_t i = 0; i < count; i++) {
        if (corners[i] == from && corners[(i + 1) % count] == to) {
            return true;
        }
    }
    return false;
}

static void check_face(const convex_hull* hull, const hull_face* face, double rounding) {
    const uint8_t* const corners = &hull->corners[face->first_corner];
    assert_above(face->corner_count, 3);
    assert_near(glms_vec3_norm(face->normal), 1.0, 1e-6);
    assert_true(glms_vec3_dot(face->normal, hull->center) < face->distance);
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        assert_below(glms_vec3_dot(face->normal, hull->vertices[i]), face->distance);
    }
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const vec3s a = hull->vertices[corners[i]];
        const vec3s b = hull->vertices[corners[(i + 1) % face->corner_count]];
        const vec3s c = hull->vertices[corners[(i + 2) % face->corner_count]];
        const vec3s turn = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, b));
        const double reach = glms_vec3_distance(a, b) + glms_vec3_distance(b, c);
        assert_near(glms_vec3_dot(face->normal, a), face->distance, rounding);
        assert_above(glms_vec3_dot(face->normal, turn), -rounding * reach);
        assert_true(glms_vec3_distance(a, b) > 0.0F);
    }
}

// Gives how far the furthest point lies outside the hull's faces.
static float build_valid_hull(const gpn_vec3* points, uint32_t count, convex_hull* hull) {
    assert_int_equal(hull_build(points, count, hull), GPN_OK);
    assert_between(hull->vertex_count, 4, HULL_MAX_VERTICES);
    assert_int_equal(hull->vertex_count + hull->face_count, hull->edge_count + 2);
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        const hull_edge edge = hull->edges[i];
        assert_true(face_passes(hull, edge.faces[0], edge.vertices[0], edge.vertices[1]));
        assert_true(face_passes(hull, edge.faces[1], edge.vertices[1], edge.vertices[0]));
    }
    float reach = 0.0F;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        reach = fmaxf(reach, glms_vec3_norm(hull->vertices[i]));
    }
    float outside = 0.0F;
    for (uint32_t f = 0; f < hull->face_count; f++) {
        const hull_face* const face = &hull->faces[f];
        check_face(hull, face, 1e-4 * reach);
        for (uint32_t i = 0; i < count; i++) {
            outside = fmaxf(outside, glms_vec3_dot(face->normal, vec3_from_public(points[i])) -
                                         face->distance);
        }
    }
    return outside;
}

static float wrap_mesh(const gpn_mesh* mesh, convex_hull* hull) {
    const gpn_mesh_arrays* const arrays = &mesh_info(mesh)->arrays;
    return build_valid_hull(arrays->positions, arrays->vertex_count, hull);
}

static const gpn_mesh* make_shape(gpn_shape_type type, gpn_vec3 size) {
    const gpn_mesh* mesh = NULL;
    assert_int_equal(mesh_create_primitive((gpn_shape){type, size, NULL}, NULL, &mesh), GPN_OK);
    return mesh;
}

static versors random_rotation(random_stream* random) {
    return glms_quatv(random_between(random, 0.0F, GLM_PIf), random_direction(random));
}

static void a_turned_grid_of_points_gives_a_box(void** state) {
    random_stream random = {1};
    for (uint32_t side = 2; side < 14; side++) {
        const pose place = {random_direction(&random), random_rotation(&random)};
        gpn_vec3 points[13 * 13 * 13];
        for (uint32_t i = 0; i < side * side * side; i++) {
            const uint32_t cell[] = {i % side, i / side % side, i / side / side};
            const vec3s point =
                vec3_of((float)cell[0], 0.1F * (float)cell[1], 0.3F * (float)cell[2]);
            points[i] = vec3_to_public(pose_apply(place, point));
        }
        convex_hull hull;
        assert_below(build_valid_hull(points, side * side * side, &hull), 1e-5);
        assert_int_equal(hull.vertex_count, 8);
        assert_int_equal(hull.face_count, 6);
    }
}

static void a_cap_is_one_face_and_the_rest_is_close(void** state) {
    const gpn_shape_type types[] = {GPN_SHAPE_SPHERE, GPN_SHAPE_CAPSULE, GPN_SHAPE_CYLINDER,
                                    GPN_SHAPE_BOX};
    random_stream random = {2};
    for (uint32_t i = 0; i < (test_full_tier() ? 2000 : 120); i++) {
        const gpn_mesh* const whole = make_shape(types[i % 4], (gpn_vec3){0.1F, 0.2F, 0.3F});
        const vec3s normal = random_direction(&random);
        const gpn_plane plane = {vec3_to_public(normal), random_between(&random, -0.04F, 0.04F)};
        const gpn_mesh* front = NULL;
        const gpn_mesh* back = NULL;
        assert_int_equal(mesh_slice(whole, plane, &front, &back), GPN_OK);
        convex_hull hull;
        assert_below(wrap_mesh(back, &hull), 0.008);
        uint32_t cap_faces = 0;
        for (uint32_t f = 0; f < hull.face_count; f++) {
            cap_faces += glms_vec3_distance(hull.faces[f].normal, normal) < 1e-4F &&
                         fabsf(hull.faces[f].distance - plane.distance) < 1e-6F;
        }
        assert_int_equal(cap_faces, 1);
        mesh_release(front);
        mesh_release(back);
        mesh_release(whole);
    }
}

static void flat_input_becomes_a_millimetre_thick(void** state) {
    const gpn_vec3 points[] = {{1, 2, 3}, {1, 2, 3}, {2, 2, 3}, {1, 2, 4}, {2, 2, 4}};
    for (uint32_t count = 1; count <= 5; count++) {
        convex_hull hull;
        assert_below(build_valid_hull(points, count, &hull), 1e-6);
        float thinnest = INFINITY;
        for (uint32_t f = 0; f < hull.face_count; f++) {
            thinnest = fminf(thinnest, hull.faces[f].distance -
                                           glms_vec3_dot(hull.faces[f].normal, hull.center));
        }
        assert_near(thinnest, 0.0005, 1e-6);
        assert_int_equal(hull.face_count, count == 4 ? 5 : 6);
    }
    convex_hull hull;
    assert_int_equal(hull_build(points, 0, &hull), GPN_ERROR_GEOMETRY);
}

// Balls, discs, needles and specks, near and far, with many points repeated or nearly so.
static void wrap_random_cloud(uint32_t seed) {
    static const float SIZES[] = {0.0F, 1e-7F, 1e-4F, 6e-4F, 1e-2F, 1.0F, 1.0F, 1000.0F};
    random_stream random = {seed};
    const float distance = SIZES[random_next(&random) % 8];
    const pose place = {glms_vec3_scale(random_direction(&random), distance),
                        random_rotation(&random)};
    vec3s size;
    for (uint32_t k = 0; k < 3; k++) {
        size.raw[k] = SIZES[random_next(&random) % 8];
    }
    gpn_vec3 points[600];
    const uint32_t count = 1 + (uint32_t)(random_next(&random) % (seed % 2 ? 600 : 30));
    for (uint32_t i = 0; i < count; i++) {
        vec3s point = random_direction(&random);
        for (uint32_t k = 0; k < 3 && seed % 3 == 0; k++) {
            point.raw[k] = 0.5F * roundf(2.0F * point.raw[k]) + 1e-7F * point.raw[k];
        }
        points[i] = vec3_to_public(pose_apply(place, glms_vec3_mul(point, size)));
    }
    convex_hull hull;
    assert_below(build_valid_hull(points, count, &hull),
                 0.1 * glms_vec3_max(size) + 1e-6 * distance);
}

static void any_cloud_gives_a_valid_hull_in_silence(void** state) {
    FILE* const captured = tmpfile();
    const int original = dup(STDERR_FILENO);
    assert_non_null(captured);
    assert_true(original >= 0 && dup2(fileno(captured), STDERR_FILENO) >= 0);
    for (uint32_t seed = 0; seed < (test_full_tier() ? 20000 : 600); seed++) {
        wrap_random_cloud(seed);
    }
    assert_true(dup2(original, STDERR_FILENO) >= 0);
    assert_int_equal(lseek(fileno(captured), 0, SEEK_END), 0);
    close(original);
    (void)fclose(captured);
}

// Seeds 341, 1037 and 1199 give needles on which qhull itself never returns.
static void a_cut_needle_becomes_a_box(void** state) {
    (void)state;
    const uint64_t seeds[] = {0, 1, 341, 1037, 1199};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        random_stream random = {seeds[i]};
        gpn_vec3 size = {.x = random_between(&random, 1e-4F, 6e-4F)};
        size.y = random_between(&random, 1.0F, 20.0F);
        const gpn_mesh* const needle =
            make_shape(GPN_SHAPE_CAPSULE + (uint32_t)(seeds[i] & 1), size);
        gpn_plane plane = {.normal.x = random_between(&random, -1.0F, 1.0F)};
        plane.normal.y = random_between(&random, -1.0F, 1.0F);
        plane.normal.z = random_between(&random, -1.0F, 1.0F);
        const gpn_mesh* front = NULL;
        const gpn_mesh* back = NULL;
        assert_int_equal(mesh_slice(needle, plane, &front, &back), GPN_OK);
        convex_hull hull;
        assert_below(wrap_mesh(front, &hull), 1e-5);
        assert_int_equal(hull.vertex_count, 8);
        mesh_release(front);
        mesh_release(back);
        mesh_release(needle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_grid_of_points_gives_a_box),
        cmocka_unit_test(a_cap_is_one_face_and_the_rest_is_close),
        cmocka_unit_test(flat_input_becomes_a_millimetre_thick),
        cmocka_unit_test(a_cut_needle_becomes_a_box),
        cmocka_unit_test(any_cloud_gives_a_valid_hull_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
