// Light, shadows and materials, measured in pictures.
#include "render/studio.h"

#include <string.h>

static const gpn_vec3 square_corners[4] = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}};
static const uint32_t square_indices[6] = {0, 1, 2, 0, 2, 3};
static const vec3s origin = {{0, 0, 0}};

// Two metres wide and facing +Z, with the image repeated `repeats` times each way.
static const gpn_mesh* make_square(float repeats, const gpn_color* colors,
                                   const uint16_t* materials) {
    const gpn_vec2 uvs[4] = {{0, 0}, {0, repeats}, {repeats, repeats}, {repeats, 0}};
    return studio_mesh((gpn_mesh_arrays){4, 2, square_corners, .uvs = uvs, .colors = colors,
                                         .indices = square_indices, .materials = materials});
}

static render_view front_view(void) {
    return studio_view((vec3s){{0, 0, 3}}, origin);
}

static const render_photo* shoot_one(render_view view, const gpn_mesh* mesh, const gpn_look* look) {
    const render_item item = studio_item(mesh, look, origin);
    return studio_shoot(view, (render_list){.items = &item, .item_count = 1});
}

static void expect_hue(render_view view, vec3s point, hue wanted) {
    const vec3s color = picture_color(&studio.photo, picture_place(&view, point));
    assert_above(color.raw[wanted],
                 60 + fmaxf(color.raw[(wanted + 1) % 3], color.raw[(wanted + 2) % 3]));
}

static void test_the_sky_is_blue_and_the_floor_fades_into_it(void** state) {
    (void)state;
    const render_view view = studio_view((vec3s){{0.1F, 1.6F, 0}}, (vec3s){{0.1F, 1.6F, -1}});
    const render_photo* const photo = studio_shoot(view, (render_list){.floor = true});
    const vec3s sky = picture_color(photo, (vec2s){{0.5F, 0.05F}});
    assert_above(sky.z, sky.x + 40);
    const float above = picture_brightness(photo, (vec2s){{0.5F, 0.485F}});
    assert_near(picture_brightness(photo, (vec2s){{0.5F, 0.51F}}), above, 12);
    assert_below(picture_brightness(photo, (vec2s){{0.5F, 0.95F}}), above - 30);
}

static void test_the_grid_has_lines_on_whole_metres(void** state) {
    (void)state;
    const vec3s corner = {{-3, 0, 7}};
    const render_view view = studio_view(step_along(corner, GLMS_YUP, 0.4F), corner);
    const render_photo* const photo = studio_shoot(view, (render_list){.floor = true});
    const float plain = picture_brightness(photo, picture_place(&view, (vec3s){{-2.9F, 0, 7.1F}}));
    assert_between(picture_brightness(photo, picture_place(&view, (vec3s){{-3, 0, 7.1F}})),
                   plain + 10, plain + 50);
}

// The floor's pixels that an item darkens, and the middle of them.
static uint32_t find_shadow(render_view view, render_item item, vec2s* middle) {
    static uint8_t bare[3 * STUDIO_SIZE * STUDIO_SIZE];
    memcpy(bare, studio_shoot(view, (render_list){.floor = true})->pixels, sizeof bare);
    const uint8_t* const pixels =
        studio_shoot(view, (render_list){.items = &item, .item_count = 1, .floor = true})->pixels;
    uint32_t count = 0;
    for (uint32_t y = 0; y < STUDIO_SIZE; y++) {
        for (uint32_t x = 0; x < STUDIO_SIZE; x++) {
            const uint32_t red = 3 * (y * STUDIO_SIZE + x);
            if (pixels[red] + 30 < bare[red]) {
                const vec2s place = {{(float)x / STUDIO_SIZE, (float)y / STUDIO_SIZE}};
                *middle = glms_vec2_lerp(*middle, place, 1.0F / (float)++count);
            }
        }
    }
    return count;
}

// The slab is behind the camera, which looks straight down from 2 m on 4 m^2 of floor.
static void test_a_shadow_has_the_area_of_a_level_slab_and_moves_with_it(void** state) {
    (void)state;
    const render_view view = studio_view((vec3s){{1.8F, 2, -1.7F}}, (vec3s){{1.8F, 0, -1.7F}});
    const gpn_mesh* const slab = studio_box(0.5F, 0.002F, 0.5F);
    vec2s middles[2] = {0};
    for (uint32_t i = 0; i < 2; i++) {
        const vec3s place = {{0.4F * (float)i, 2.5F, 0}};
        const uint32_t count =
            find_shadow(view, studio_item(slab, &studio_looks[HUE_RED], place), &middles[i]);
        assert_near(4.0 * count / (STUDIO_SIZE * STUDIO_SIZE), 0.25, 0.025);
    }
    assert_near(2 * (middles[1].x - middles[0].x), 0.4, 0.02);
    assert_near(middles[1].y, middles[0].y, 0.01);
}

static void test_a_sunlit_face_is_even_and_brighter_than_the_far_side(void** state) {
    (void)state;
    const gpn_mesh* const cube = studio_box(2, 2, 2);
    const vec2s middle = {{0.5F, 0.5F}};
    const float back =
        picture_color(shoot_one(studio_view((vec3s){{0, 0, -3}}, origin), cube, studio_looks),
                      middle)
            .x;
    const render_photo* const photo = shoot_one(front_view(), cube, studio_looks);
    const float front = picture_color(photo, middle).x;
    assert_between(back, 60, front - 50);
    // A surface that shaded itself would be speckled.
    for (uint32_t y = STUDIO_SIZE / 4; y < 3 * STUDIO_SIZE / 4; y++) {
        for (uint32_t x = STUDIO_SIZE / 4; x < 3 * STUDIO_SIZE / 4; x++) {
            assert_near(photo->pixels[3 * (y * STUDIO_SIZE + x)], front, 6);
        }
    }
}

static void test_a_texture_starts_at_the_top_left(void** state) {
    (void)state;
    static const uint8_t texels[16] = {255, 0, 0,   255, 0,   255, 0, 255,
                                       0,   0, 255, 255, 255, 0,   0, 255};
    static const gpn_image image = {2, 2, texels};
    const gpn_material material = {&image, {1, 1, 1, 1}, .roughness = 1};
    shoot_one(front_view(), make_square(1, NULL, NULL),
              &(gpn_look){.materials = &material, .material_count = 1});
    expect_hue(front_view(), (vec3s){{-0.5F, 0.5F, 0}}, HUE_RED);
    expect_hue(front_view(), (vec3s){{0.5F, 0.5F, 0}}, HUE_GREEN);
    expect_hue(front_view(), (vec3s){{-0.5F, -0.5F, 0}}, HUE_BLUE);
}

// Black and white texels, far smaller than a pixel, give the same as a plain half-grey.
static void test_mipmaps_average_in_linear_light(void** state) {
    (void)state;
    static uint8_t texels[32][64][4];
    for (uint32_t i = 0; i < 32 * 64; i++) {
        memset(texels[i / 64][i % 64], ((i / 64 + i) & 1) ? 255 : 0, 4);
    }
    static const gpn_image image = {64, 32, &texels[0][0][0]};
    const gpn_mesh* const square = make_square(23, NULL, NULL);
    gpn_material material = {NULL, {0.5F, 0.5F, 0.5F, 1}, .roughness = 1};
    const gpn_look look = {.materials = &material, .material_count = 1};
    const float grey =
        picture_color(shoot_one(front_view(), square, &look), (vec2s){{0.5F, 0.5F}}).x;
    material = (gpn_material){&image, {1, 1, 1, 1}, .roughness = 1};
    const render_photo* const photo = shoot_one(front_view(), square, &look);
    for (uint32_t x = STUDIO_SIZE / 4; x < 3 * STUDIO_SIZE / 4; x++) {
        assert_near(photo->pixels[3 * (STUDIO_SIZE * (STUDIO_SIZE >> 1) + x)], grey, 5);
    }
}

static void test_vertex_colours_multiply_the_material(void** state) {
    (void)state;
    const gpn_color colors[4] = {
        {255, 0, 255, 255}, {255, 0, 255, 255}, {0, 255, 255, 255}, {0, 255, 255, 255}};
    const gpn_material yellow = {NULL, {1, 1, 0, 1}, .roughness = 1};
    shoot_one(front_view(), make_square(1, colors, NULL),
              &(gpn_look){.materials = &yellow, .material_count = 1});
    expect_hue(front_view(), (vec3s){{-0.9F, 0, 0}}, HUE_RED);
    expect_hue(front_view(), (vec3s){{0.9F, 0, 0}}, HUE_GREEN);
}

static void test_each_triangle_has_its_material_and_an_unknown_one_has_the_first(void** state) {
    (void)state;
    const gpn_material materials[2] = {*studio_looks[HUE_RED].materials,
                                       *studio_looks[HUE_BLUE].materials};
    shoot_one(front_view(), make_square(1, NULL, (uint16_t[]){1, 7}),
              &(gpn_look){.materials = materials, .material_count = 2});
    expect_hue(front_view(), (vec3s){{-0.5F, -0.5F, 0}}, HUE_BLUE);
    expect_hue(front_view(), (vec3s){{0.5F, 0.5F, 0}}, HUE_RED);
}

static void test_alpha_cuts_holes_in_a_surface_and_in_its_shadow(void** state) {
    (void)state;
    static const uint8_t texels[8] = {255, 0, 0, 255, 255, 0, 0, 0};
    static const gpn_image image = {2, 1, texels};
    gpn_material material = {&image, {1, 1, 1, 1}, .roughness = 1, .double_sided = true};
    const gpn_look look = {.materials = &material, .material_count = 1};
    const gpn_mesh* const square = make_square(1, NULL, NULL);
    const render_view down = studio_view((vec3s){{4.5F, 5, -4.2F}}, (vec3s){{4.5F, 0, -4.2F}});
    uint32_t seen[2];
    uint32_t shaded[2];
    for (uint32_t i = 0; i < 2; i++) {
        material.alpha_cutoff = 0.5F * (float)i;
        seen[i] = picture_find(shoot_one(front_view(), square, &look), HUE_RED).count;
        shaded[i] = find_shadow(down, studio_item(square, &look, (vec3s){{0, 6, 0}}), &(vec2s){0});
    }
    assert_near((double)seen[1] / seen[0], 0.5, 0.03);
    assert_near((double)shaded[1] / shaded[0], 0.5, 0.05);
}

static void test_only_a_double_sided_surface_shows_its_back(void** state) {
    (void)state;
    gpn_material material = *studio_looks[HUE_RED].materials;
    const gpn_look look = {.materials = &material, .material_count = 1};
    const gpn_mesh* const square = make_square(1, NULL, NULL);
    const render_view behind = studio_view((vec3s){{0, 0, -3}}, origin);
    assert_int_equal(picture_find(shoot_one(behind, square, &look), HUE_RED).count, 0);
    material.double_sided = true;
    assert_near(picture_find(shoot_one(behind, square, &look), HUE_RED).count, 128 * 128, 300);
}

static void test_a_cut_face_has_the_inside_material(void** state) {
    (void)state;
    const gpn_mesh* halves[2];
    assert_ok(gpn_mesh_slice(studio_box(1, 1, 1), (gpn_plane){{0, 0, 1}, 0}, halves, halves + 1));
    studio_keep(halves[0]);
    const render_view view = studio_view((vec3s){{0, 1.5F, 2}}, origin);
    shoot_one(view, studio_keep(halves[1]), &studio_looks[HUE_RED]);
    expect_hue(view, origin, HUE_GREEN);
    expect_hue(view, (vec3s){{0, 0.5F, -0.25F}}, HUE_RED);
}

static void test_smooth_metal_mirrors_the_sky_above_and_the_floor_below(void** state) {
    (void)state;
    const gpn_mesh* ball = NULL;
    assert_ok(
        gpn_mesh_create_primitive((gpn_shape){GPN_SHAPE_SPHERE, {1, 0, 0}, NULL}, NULL, &ball));
    const gpn_material steel = {NULL, {0.9F, 0.9F, 0.9F, 1}, .metallic = 1, .roughness = 0.1F};
    const render_photo* const photo = shoot_one(
        front_view(), studio_keep(ball), &(gpn_look){.materials = &steel, .material_count = 1});
    const vec3s above = picture_color(photo, (vec2s){{0.55F, 0.3F}});
    const vec3s below = picture_color(photo, (vec2s){{0.55F, 0.7F}});
    assert_above(above.z, above.x + 30);
    assert_below(below.z, above.z - 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_sky_is_blue_and_the_floor_fades_into_it),
        cmocka_unit_test(test_the_grid_has_lines_on_whole_metres),
        cmocka_unit_test(test_a_shadow_has_the_area_of_a_level_slab_and_moves_with_it),
        cmocka_unit_test(test_a_sunlit_face_is_even_and_brighter_than_the_far_side),
        cmocka_unit_test(test_a_texture_starts_at_the_top_left),
        cmocka_unit_test(test_mipmaps_average_in_linear_light),
        cmocka_unit_test(test_vertex_colours_multiply_the_material),
        cmocka_unit_test(test_each_triangle_has_its_material_and_an_unknown_one_has_the_first),
        cmocka_unit_test(test_alpha_cuts_holes_in_a_surface_and_in_its_shadow),
        cmocka_unit_test(test_only_a_double_sided_surface_shows_its_back),
        cmocka_unit_test(test_a_cut_face_has_the_inside_material),
        cmocka_unit_test(test_smooth_metal_mirrors_the_sky_above_and_the_floor_below),
        cmocka_unit_test(test_validation_was_silent),
    };
    return cmocka_run_group_tests(tests, studio_setup, NULL);
}
