// What the contacts are for: with the solver, things rest, stack, slide and roll.
#include "support/collision_checks.h"

#include "dynamics/body.h"

enum { RATE = 90, FLOOR_KINDS = 4 };

typedef struct scene {
    dynamics* world;
    solid floor;
} scene;

static rigid_body* add_body(const scene* self, const solid* source, float friction) {
    const shape_def shape = solid_shape(source);
    const rigid_body_def def = {.motion =
                                    source == &self->floor ? GPN_MOTION_STATIC : GPN_MOTION_DYNAMIC,
                                .pose = source->pose,
                                .mass = shapes_mass_properties(&shape, 1, 0.3F),
                                .shapes = &shape,
                                .shape_count = 1,
                                .filter = {.group = 1, .mask = 1},
                                .friction = friction};
    rigid_body* const body = body_create(self->world, &def);
    assert_non_null(body);
    return body;
}

// Each kind of floor has its top at y = 0.
static void open_scene(scene* self, uint32_t floor_kind) {
    const vec3s slab = vec3_of(20.0F, 0.02F, 20.0F);
    self->floor = floor_kind == 0   ? solid_primitive(GPN_SHAPE_PLANE, slab, pose_identity())
                  : floor_kind == 1 ? solid_primitive(GPN_SHAPE_BOX, slab, pose_identity())
                  : floor_kind == 2 ? solid_mesh(mesh_of_shape(GPN_SHAPE_BOX, slab))
                                    : solid_mesh(mesh_terrain(60, 20.0F, NULL));
    self->floor.pose.position.y = floor_kind == 1 || floor_kind == 2 ? -0.01F : 0.0F;
    self->world = dynamics_create(&(dynamics_def){
        .gravity = {{0.0F, -9.81F, 0.0F}}, .step_seconds = 1.0F / RATE, .sleep = true});
    assert_non_null(self->world);
    add_body(self, &self->floor, 0.6F);
}

static void close_scene(scene* self) {
    dynamics_destroy(self->world);
    solid_remove(&self->floor);
}

static void run(const scene* self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_true(dynamics_step(self->world));
    }
}

static void thrown_pieces_fall_asleep_on_the_floor(void** state) {
    (void)state;
    const uint32_t varieties[] = {GPN_SHAPE_BOX, SOLID_LUMP, SOLID_HALF, SOLID_SLIVER, SOLID_BLADE};
    random_stream random = {1};
    const uint32_t rounds = test_full_tier() ? 1000 : 100;
    uint32_t restless_slivers = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        scene place;
        open_scene(&place, round % FLOOR_KINDS);
        solid piece = solid_random(&random, varieties[round % 5]);
        solid_rest_at(&piece, vec3_of(0.0F, 0.3F, 0.0F), UP);
        rigid_body* const body = add_body(&place, &piece, 0.6F);
        const float speed = round % 3 ? 0.0F : 20.0F;
        body_set_velocity(body, vec3_along(random_vector(&random, 1.0F), UP, -speed),
                          random_vector(&random, 3.0F));
        run(&place, 15 * RATE);
        piece.pose = body->pose;
        // Four points cannot always steady a needle whose underside is curved by a hair.
        assert_true(body->asleep || varieties[round % 5] == SOLID_SLIVER);
        restless_slivers += !body->asleep;
        assert_near(solid_farthest(&piece, glms_vec3_negate(UP)).y, 0.0, 1.5e-3);
        close_scene(&place);
    }
    assert_below(restless_slivers, 0.03 * rounds);
}

// A slice through the middle of a fruit, 2 cm thick.
static solid fruit_slice(void) {
    gpn_vec3 points[48];
    for (int i = 0; i < 48; i++) {
        const float angle = (float)i * GLM_PIf / 24.0F;
        points[i] = (gpn_vec3){0.05F * cosf(angle), 0.02F * (float)(i % 2), 0.05F * sinf(angle)};
    }
    return solid_hull(points, 48);
}

static void stacks_of_five_stand(void** state) {
    (void)state;
    random_stream random = {2};
    const solid layers[] = {
        fruit_slice(),
        solid_primitive(GPN_SHAPE_BOX, vec3_of(0.05F, 0.006F, 0.9F), pose_identity()),
        solid_primitive(GPN_SHAPE_BOX, vec3_of(0.3F, 0.3F, 0.3F), pose_identity()),
        solid_primitive(GPN_SHAPE_CYLINDER, vec3_of(0.1F, 0.1F, 0.0F), pose_identity()),
    };
    for (uint32_t round = 0; round < 48; round++) {
        scene place;
        open_scene(&place, round % FLOOR_KINDS);
        solid layer = layers[round / FLOOR_KINDS % 4];
        rigid_body* top = NULL;
        float height = 0.0F;
        for (int i = 0; i < 5; i++) {
            layer = i == 4 && round >= 32 ? solid_cut_half(0.04F) : layer;
            const float twist = random_between(&random, 0.0F, round < 16 ? 0.0F : 3.0F);
            layer.pose = (pose){random_vector(&random, round < 16 ? 0.0F : 0.004F),
                                quat_turned(pose_identity().rotation, glms_vec3_scale(UP, twist))};
            layer.pose.position.y += height - solid_farthest(&layer, glms_vec3_negate(UP)).y;
            height = solid_farthest(&layer, UP).y;
            top = add_body(&place, &layer, 0.6F);
        }
        run(&place, 5 * RATE);
        assert_true(top->asleep);
        assert_below(glms_vec3_distance(top->pose.position, layer.pose.position), 0.004);
        close_scene(&place);
    }
}

static void a_box_slides_and_a_cylinder_rolls_without_a_bump(void** state) {
    (void)state;
    for (uint32_t round = 0; round < 2 * FLOOR_KINDS; round++) {
        scene place;
        open_scene(&place, round % FLOOR_KINDS);
        const bool rolls = round < FLOOR_KINDS;
        solid mover = solid_primitive(rolls ? GPN_SHAPE_CYLINDER : GPN_SHAPE_BOX,
                                      vec3_of(0.1F, 0.3F, 0.2F), pose_at(-4.0F, 0.1F, 0.1F));
        mover.pose.rotation = quat_turned(mover.pose.rotation, vec3_of(GLM_PI_2f, 0.0F, 0.0F));
        rigid_body* const body = add_body(&place, &mover, rolls ? 0.6F : 0.0F);
        body_set_velocity(body, vec3_of(2.0F, 0.0F, 0.0F), vec3_of(0, 0, rolls ? -20.0F : 0.0F));
        for (int tick = 0; tick < 3 * RATE; tick++) {
            run(&place, 1);
            assert_near(body->pose.position.y, 0.1, 1e-3);
        }
        assert_near(body->velocity.x, 2.0, 0.1);
        assert_near(body->pose.position.z, 0.1, 0.01);
        close_scene(&place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thrown_pieces_fall_asleep_on_the_floor),
        cmocka_unit_test(stacks_of_five_stand),
        cmocka_unit_test(a_box_slides_and_a_cylinder_rolls_without_a_bump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
