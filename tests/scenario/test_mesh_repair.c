#include "support/mesh_public.h"

static void add_cube(triangle_soup* soup, float x, float half) {
    soup_add_box(soup, vec3_of(x - half, -half, -half), vec3_of(x + half, half, half));
}

// Frees the soup, and gives the report. Its arrays are no longer valid.
static gpn_mesh_info expect_repair(triangle_soup* soup, double volume) {
    const uint32_t original_count = soup->indices.count / 3;
    const gpn_mesh* const mesh = mesh_from_soup(soup);
    const gpn_mesh_info info = *gpn_mesh_get_info(mesh);
    assert_true(info.closed);
    assert_int_equal(count_open_edges(&info.arrays), 0);
    assert_int_equal(info.arrays.triangle_count, original_count + info.added_triangles);
    assert_near(info.volume, volume, 1e-5 * volume);
    gpn_mesh_release(mesh);
    return info;
}

// A strip bent into a shallow trough that faces up, with its first corner at `at`.
static void add_leaf(triangle_soup* soup, vec3s at) {
    static const float HEIGHTS[] = {0.0F, -0.1F, -0.1F, 0.0F};
    for (uint32_t i = 0; i < 3; i++) {
        const vec3s near = glms_vec3_add(at, vec3_of(0.5F * (float)i, HEIGHTS[i], 0.0F));
        const vec3s far = glms_vec3_add(at, vec3_of(0.5F * (float)(i + 1), HEIGHTS[i + 1], 0.0F));
        soup_add_quad(soup, near, vec3_along(near, GLMS_ZUP, 1.0F), vec3_along(far, GLMS_ZUP, 1.0F),
                      far);
    }
}

static void a_closed_mesh_is_left_alone(void** state) {
    triangle_soup soup = {0};
    add_cube(&soup, 0.0F, 1.0F);
    const gpn_mesh_info info = expect_repair(&soup, 8.0);
    assert_int_equal(info.welded_vertices, 36 - 8);
    assert_int_equal(info.arrays.vertex_count, 24);
    assert_int_equal(info.flipped_triangles + info.filled_holes + info.added_triangles, 0);
}

static void seams_that_miss_by_rounding_are_welded(void** state) {
    triangle_soup soup = {0};
    soup_add_torus(&soup, 1.0F, 0.5F, 4, 4);
    // A square of area 0.5, swept around a square whose sides are sqrt(2) long.
    const gpn_mesh_info info = expect_repair(&soup, 2.0);
    assert_int_equal(info.welded_vertices, 96 - 16);
    assert_int_equal(info.added_triangles, 0);
}

static void any_set_of_flipped_triangles_is_put_right(void** state) {
    for (uint32_t set = 0; set < 1 << 12; set += 13) {
        triangle_soup soup = {0};
        add_cube(&soup, 0.0F, 1.0F);
        for (uint32_t i = 0; i < 12; i++) {
            soup_flip(&soup, i, set >> i & 1);
        }
        assert_int_equal(expect_repair(&soup, 8.0).flipped_triangles, __builtin_popcount(set));
    }
}

static void any_missing_face_is_filled_also_when_inside_out(void** state) {
    for (uint32_t i = 0; i < 12; i++) {
        triangle_soup soup = {0};
        add_cube(&soup, 0.0F, 1.0F);
        soup_flip(&soup, 0, i < 6 ? 0 : 12);
        soup_remove(&soup, 2 * (i % 6), 2);
        const gpn_mesh_info info = expect_repair(&soup, 8.0);
        assert_int_equal(info.filled_holes, 1);
        assert_int_equal(info.added_triangles, 2);
    }
}

static void concave_holes_of_any_size_are_filled_exactly(void** state) {
    const uint32_t point_counts[] = {5, 40, 400};
    for (uint32_t n = 0; n < COUNT_OF(point_counts); n++) {
        const uint32_t count = 2 * point_counts[n];
        const float step = 2.0F * GLM_PIf / (float)count;
        gpn_vec2 star[800];
        for (uint32_t i = 0; i < count; i++) {
            const float radius = i % 2 ? 0.5F : 1.0F;
            star[i] = (gpn_vec2){radius * cosf(step * (float)i), radius * sinf(step * (float)i)};
        }
        triangle_soup soup = {0};
        soup_add_wall(&soup, star, count, 1.0F);
        const gpn_mesh* const mesh = mesh_from_soup(&soup);
        const gpn_mesh_info* const info = gpn_mesh_get_info(mesh);
        double filled_area = 0.0;
        for (uint32_t i = 2 * count; i < info->arrays.triangle_count; i++) {
            filled_area += glms_vec3_norm(area_vector(&info->arrays, i));
        }
        assert_int_equal(info->filled_holes, 2);
        assert_near(filled_area, 2.0 * count * 0.25 * sinf(step), 1e-4);
        assert_near(info->volume, 0.5 * filled_area, 1e-4);
        gpn_mesh_release(mesh);
    }
}

static void a_cavity_stays_whichever_way_the_model_faces(void** state) {
    for (uint32_t inside_out = 0; inside_out < 2; inside_out++) {
        triangle_soup soup = {0};
        add_cube(&soup, 0.0F, 2.0F);
        add_cube(&soup, 0.0F, 1.0F);
        soup_flip(&soup, inside_out ? 0 : 12, 12);
        assert_int_equal(expect_repair(&soup, 64.0 - 8.0).flipped_triangles, 24 * inside_out);
    }
}

static void an_inward_shell_that_is_not_enclosed_is_a_solid(void** state) {
    const float places[] = {1.5F, 5.0F};
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        triangle_soup soup = {0};
        add_cube(&soup, 0.0F, 2.0F);
        add_cube(&soup, places[i], 1.0F);
        soup_flip(&soup, 12, 12);
        assert_int_equal(expect_repair(&soup, 64.0 + 8.0).flipped_triangles, 12);
    }
    triangle_soup soup = {0};
    soup_add_torus(&soup, 1.0F, 0.5F, 4, 4);
    add_cube(&soup, 0.0F, 0.1F);
    soup_flip(&soup, 32, 12);
    expect_repair(&soup, 2.0 + 0.008);
}

static void a_leaf_gets_a_back_and_no_volume(void** state) {
    triangle_soup soup = {0};
    add_cube(&soup, 0.0F, 1.0F);
    add_leaf(&soup, vec3_of(1.0F, 1.0F, 1.0F));
    assert_int_equal(expect_repair(&soup, 8.0).added_triangles, 6);
    add_leaf(&soup, vec3_of(1.0F, 1.0F, 1.0F));
    assert_int_equal(expect_repair(&soup, 0.0).added_triangles, 6);
}

static void a_dome_by_itself_gets_a_floor(void** state) {
    triangle_soup soup = {0};
    const vec3s rim[] = {{{1, 0, 0}}, {{0, 0, -1}}, {{-1, 0, 0}}, {{0, 0, 1}}};
    for (uint32_t i = 0; i < 4; i++) {
        soup_add_triangle(&soup, rim[i], rim[(i + 1) % 4], vec3_of(0.0F, 0.3F, 0.0F));
    }
    expect_repair(&soup, 0.2);
}

static void fins_walls_and_degenerate_triangles_add_no_volume(void** state) {
    triangle_soup soup = {0};
    add_cube(&soup, 0.0F, 1.0F);
    add_cube(&soup, 2.0F, 1.0F);
    soup_remove(&soup, 12, 2); // One of the two faces between the cubes.
    const vec3s low = vec3_of(-1.0F, 1.0F, -1.0F);
    const vec3s high = vec3_of(-1.0F, 1.0F, 1.0F);
    soup_add_triangle(&soup, low, high, vec3_of(-2.0F, 2.0F, 0.0F));
    soup_add_triangle(&soup, low, low, high);
    soup_add_triangle(&soup, high, high, high);
    soup_add_triangle(&soup, low, vec3_of(-1.0F, 1.0F, 0.0F), high);
    assert_int_equal(expect_repair(&soup, 16.0).flipped_triangles, 0);
}

static void fills_look_like_their_surroundings(void** state) {
    triangle_soup soup = {0};
    add_cube(&soup, 0.0F, 1.0F);
    soup_remove(&soup, 6, 2);
    const uint16_t materials[10] = {7, 7, 7, 7, 3, 3, 7, 7, 7, 7};
    gpn_vec2 uvs[36];
    gpn_vec3 normals[36];
    for (uint32_t i = 0; i < 36; i++) {
        uvs[i] = (gpn_vec2){soup.positions.items[i].x, soup.positions.items[i].z};
        normals[i] = soup.positions.items[i];
    }
    gpn_mesh_def def = soup_def(&soup);
    def.arrays.materials = materials;
    def.arrays.uvs = uvs;
    def.arrays.normals = normals;
    const gpn_mesh* mesh = NULL;
    assert_ok(gpn_mesh_create(&def, &mesh));
    const gpn_mesh_arrays* const arrays = &gpn_mesh_get_info(mesh)->arrays;
    for (uint32_t corner = 0; corner < 36; corner++) {
        const uint32_t vertex = arrays->indices[corner];
        const gpn_vec3 at = arrays->positions[vertex];
        assert_int_equal(arrays->materials[corner / 3], corner < 30 ? materials[corner / 3] : 7);
        assert_near(arrays->uvs[vertex].x, at.x, 0.0);
        assert_near(arrays->normals[vertex].y, corner < 30 ? at.y / sqrt(3.0) : 1.0, 1e-6);
    }
    gpn_mesh_release(mesh);
    soup_free(&soup);
}

static void given_normals_face_out_after_a_flip(void** state) {
    for (uint32_t inward = 0; inward < 2; inward++) {
        triangle_soup soup = {0};
        add_cube(&soup, 0.0F, 1.0F);
        soup_flip(&soup, 0, 12);
        gpn_vec3 normals[36];
        for (uint32_t i = 0; i < 36; i++) {
            const vec3s position = vec3_from_public(soup.positions.items[i]);
            normals[i] = vec3_to_public(inward ? glms_vec3_negate(position) : position);
        }
        gpn_mesh_def def = soup_def(&soup);
        def.arrays.normals = normals;
        const gpn_mesh* mesh = NULL;
        assert_ok(gpn_mesh_create(&def, &mesh));
        const gpn_mesh_arrays* const arrays = &gpn_mesh_get_info(mesh)->arrays;
        for (uint32_t i = 0; i < arrays->vertex_count; i++) {
            assert_near(arrays->normals[i].x, arrays->positions[i].x / sqrt(3.0), 1e-6);
        }
        gpn_mesh_release(mesh);
        soup_free(&soup);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_mesh_is_left_alone),
        cmocka_unit_test(seams_that_miss_by_rounding_are_welded),
        cmocka_unit_test(any_set_of_flipped_triangles_is_put_right),
        cmocka_unit_test(any_missing_face_is_filled_also_when_inside_out),
        cmocka_unit_test(concave_holes_of_any_size_are_filled_exactly),
        cmocka_unit_test(a_cavity_stays_whichever_way_the_model_faces),
        cmocka_unit_test(an_inward_shell_that_is_not_enclosed_is_a_solid),
        cmocka_unit_test(a_leaf_gets_a_back_and_no_volume),
        cmocka_unit_test(a_dome_by_itself_gets_a_floor),
        cmocka_unit_test(fins_walls_and_degenerate_triangles_add_no_volume),
        cmocka_unit_test(fills_look_like_their_surroundings),
        cmocka_unit_test(given_normals_face_out_after_a_flip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
