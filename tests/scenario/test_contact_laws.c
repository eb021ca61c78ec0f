// Friction, bounces, collisions and drag against their closed forms, and one solver against the
// other.
#include "scenario/pieces.h"

static const uint32_t RATES[] = {72, 90, 144};
enum { RATE_COUNT = sizeof RATES / sizeof *RATES, CROWD = 6 };

static scenario* open_at(gpn_world_def def, uint32_t round) {
    def.tick_hz = RATES[round % RATE_COUNT];
    def.worker_count = 0;
    return scenario_open(def);
}

// How far a box slides in a second, down a slope that faces `heading`.
static float slide_on_slope(void** state, uint32_t round, float friction, float angle) {
    const float heading = 0.7F * (float)round;
    const gpn_quat tilt = turn_about(cosf(heading), 0.0F, sinf(heading), angle);
    gpn_world_def def = scenario_world_def(state);
    def.floor = false;
    scenario* const scene = open_at(def, round);
    const gpn_pose origin = {.rotation = tilt};
    gpn_body_def slope = fixture_def((gpn_shape){.type = GPN_SHAPE_PLANE}, origin);
    slope.shape = round % 2 ? terrain_shape(16, 8.0F, 0.0F) : slope.shape;
    // They combine by their geometric mean.
    slope.friction = 2.0F * friction;
    scenario_hand_over(scene, slope);
    gpn_body_def box = body_def_of(gpn_shape_box(0.3F, 0.1F, 0.3F), 2.0F,
                                   (gpn_pose){point_of(origin, (gpn_vec3){.y = 0.05F}), tilt});
    box.friction = 0.5F * friction;
    const gpn_body_id id = scenario_add(scene, box);
    scenario_run_until(scene, 1.0);
    const float distance =
        distance_between(scenario_body(scene, id).pose.position, box.pose.position);
    scenario_close(scene);
    return distance;
}

static void a_box_slides_within_a_degree_of_its_angle_of_friction(void** state) {
    const float degree = GLM_PIf / 180.0F;
    for (uint32_t round = 0; round < 12; round++) {
        const float friction = 0.1F + 0.08F * (float)round;
        const float angle = atanf(friction);
        assert_below(slide_on_slope(state, round, friction, angle - degree), 0.003);
        assert_above(slide_on_slope(state, round, friction, angle + degree), 0.05);
        const float steep = angle + 10.0F * degree;
        const float expected = 0.5F * GRAVITY * (sinf(steep) - friction * cosf(steep));
        assert_near(slide_on_slope(state, round, friction, steep) / expected, 1.0, 0.03);
    }
}

static void a_box_slides_as_far_as_its_energy_lasts(void** state) {
    for (uint32_t round = 0; round < 12; round++) {
        scenario* const scene = open_at(scenario_world_def(state), round);
        const float speed = 2.0F + 0.3F * (float)round;
        const vec3s ahead = vec3_of(cosf((float)round), 0.0F, sinf((float)round));
        gpn_body_def box = body_def_of(gpn_shape_box(0.3F, 0.1F, 0.2F), 2.0F, pose_at(0, 0.05F, 0));
        box.velocity = vec3_to_public(glms_vec3_scale(ahead, speed));
        const gpn_body_id id = scenario_add(scene, box);
        scenario_run_until(scene, 1.5);
        const float expected = speed * speed / (2.0F * box.friction * GRAVITY);
        const vec3s end = vec3_along(vec3_from_public(box.pose.position), ahead, expected);
        assert_below(distance_between(scenario_body(scene, id).pose.position, vec3_to_public(end)),
                     0.03 * expected);
        scenario_close(scene);
    }
}

static void a_rebound_reaches_the_square_of_the_restitution(void** state) {
    random_stream random = {1};
    for (uint32_t round = 0; round < seed_count(36, 600); round++) {
        scenario* const scene = open_at(scenario_world_def(state), round);
        const float drop = random_between(&random, 1.0F, 3.0F);
        const gpn_shape shape =
            round % 2 ? gpn_shape_sphere(0.1F) : gpn_shape_box(0.2F, 0.2F, 0.2F);
        gpn_body_def def = body_def_of(shape, 1.0F, pose_at(0.0F, 0.1F + drop, 0.0F));
        def.restitution = random_between(&random, 0.3F, 1.0F);
        const gpn_body_id id = scenario_add(scene, def);
        const float fall = sqrtf(2.0F * drop / GRAVITY);
        scenario_run_until(scene, fall + 0.03);
        float peak = 0.0F;
        while (scenario_is_before(scene, fall * (1.1F + def.restitution))) {
            scenario_tick(scene);
            peak = fmaxf(peak, scenario_body(scene, id).pose.position.y - 0.1F);
        }
        assert_near(peak / drop, def.restitution * def.restitution, 0.03);
        scenario_close(scene);
    }
}

typedef struct totals {
    vec3s momentum;
    vec3s angular_momentum;
    float energy;
} totals;

// Of cubes and balls, whose inertia is the same about every axis.
static totals add_up(const scenario* scene, const gpn_body_id ids[2], const float gyration[2]) {
    totals sum = {0};
    for (int i = 0; i < 2; i++) {
        const gpn_body_state body = scenario_body(scene, ids[i]);
        const vec3s velocity = vec3_from_public(body.velocity);
        const vec3s spin = vec3_from_public(body.angular_velocity);
        const vec3s orbit = glms_vec3_cross(vec3_from_public(body.pose.position), velocity);
        sum.momentum = vec3_along(sum.momentum, velocity, body.mass);
        sum.angular_momentum =
            vec3_along(sum.angular_momentum, vec3_along(orbit, spin, gyration[i]), body.mass);
        sum.energy +=
            0.5F * body.mass * (glms_vec3_norm2(velocity) + gyration[i] * glms_vec3_norm2(spin));
    }
    return sum;
}

// Every fourth is of two smooth, perfectly elastic balls, which also keep their energy.
static void a_collision_keeps_momentum_and_gains_no_energy(void** state) {
    random_stream random = {2};
    for (uint32_t round = 0; round < seed_count(120, 4000); round++) {
        scenario* const scene = open_at(scenario_space_def(state), round);
        const bool elastic = round % 4 == 0;
        const float speed = random_between(&random, 2.0F, 10.0F);
        gpn_body_id ids[2];
        float gyration[2];
        for (uint32_t i = 0; i < 2; i++) {
            const bool cube = round >> i & 1U;
            gpn_body_def def =
                body_def_of(cube ? gpn_shape_box(0.3F, 0.3F, 0.3F) : gpn_shape_sphere(0.15F),
                            random_between(&random, 0.5F, 10.0F),
                            (gpn_pose){random_of_length(&random, 0.05F), random_turn(&random)});
            gyration[i] = cube ? 0.09F / 6.0F : 0.4F * 0.0225F;
            def.pose.position.x -= 0.7F * (float)i;
            def.velocity.x = speed * (float)i;
            def.restitution = elastic ? 1.0F : random_between(&random, 0.0F, 0.5F);
            def.friction = elastic ? 0.0F : def.friction;
            ids[i] = scenario_add(scene, def);
        }
        scenario_look(scene);
        const totals before = add_up(scene, ids, gyration);
        scenario_run_until(scene, 0.4);
        const totals after = add_up(scene, ids, gyration);
        const float scale = glms_vec3_norm(before.momentum);
        assert_above(scenario_body(scene, ids[0]).velocity.x, 0.01 * speed);
        assert_below(glms_vec3_distance(after.momentum, before.momentum), 1e-4 * scale);
        // A contact is found up to a tick's travel early, and its levers are from then.
        const double lever_error = speed * scene->frame->tick_seconds;
        assert_below(glms_vec3_distance(after.angular_momentum, before.angular_momentum),
                     lever_error * scale);
        assert_between(after.energy / before.energy, elastic ? 0.99 : 0.0, 1.001);
        scenario_close(scene);
    }
}

static void drag_slows_a_body_exponentially(void** state) {
    for (uint32_t round = 0; round < RATE_COUNT; round++) {
        gpn_world_def world = scenario_world_def(state);
        world.floor = false;
        scenario* const scene = open_at(world, round);
        gpn_body_def def = body_def_of(gpn_shape_sphere(0.1F), 3.0F, pose_at(0, 0, 0));
        def.velocity.x = 4.0F;
        def.angular_velocity.z = 20.0F;
        def.linear_drag = 2.0F;
        def.angular_drag = 0.5F;
        const gpn_body_id id = scenario_add(scene, def);
        scenario_run_until(scene, 1.0);
        assert_near(scenario_body(scene, id).velocity.x, 4.0 * exp(-2.0), 1e-3);
        assert_near(scenario_body(scene, id).angular_velocity.z, 20.0 * exp(-0.5), 1e-2);
        scenario_run_until(scene, 5.0);
        assert_near(scenario_body(scene, id).velocity.y, -GRAVITY / 2.0, 0.08);
        scenario_close(scene);
    }
}

// Flat pieces in two layers are dropped a little and shoved, so they slide, and knock each other.
static void play_shuffleboard(gpn_solver solver, uint32_t seed, gpn_vec3 ends[CROWD]) {
    random_stream random = stream_of(seed);
    void* state = &solver;
    scenario* const scene = scenario_open(headset_world_def(&state, &random));
    gpn_body_id ids[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) {
        const float width = random_between(&random, 0.25F, 0.35F) * (i % 2 ? 0.5F : 1.0F);
        const gpn_shape shape = random_next(&random) % 2 ? gpn_shape_box(width, 0.06F, width)
                                                         : gpn_shape_cylinder(0.5F * width, 0.06F);
        const uint32_t place = i / 2;
        const float x = 0.5F * ((float)place - 1.0F);
        gpn_body_def def =
            body_def_of(shape, 40.0F * width * width, pose_at(x, i % 2 ? 0.11F : 0.04F, 0.0F));
        def.pose.rotation = turn_about(0, 1, 0, random_between(&random, 0.0F, 3.0F));
        def.velocity = random_of_length(&random, 0.2F);
        def.velocity.x -= 3.0F * x;
        def.friction = random_between(&random, 0.2F, 0.8F);
        ids[i] = scenario_add(scene, def);
    }
    scenario_run_until(scene, 2.0);
    for (uint32_t i = 0; i < CROWD; i++) {
        ends[i] = scenario_body(scene, ids[i]).pose.position;
    }
    scenario_close(scene);
}

// A piece that teeters on an edge may fall on one solver alone, so a few may end far apart.
static void the_solvers_agree_on_random_scenes(void** state) {
    (void)state;
    const uint32_t seeds = seed_count(20, 500);
    double near = 0.0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        gpn_vec3 ends[2][CROWD];
        play_shuffleboard(GPN_SOLVER_ARTICULATED, seed, ends[0]);
        play_shuffleboard(GPN_SOLVER_ODE, seed, ends[1]);
        for (uint32_t i = 0; i < CROWD; i++) {
            assert_below(distance_between(ends[0][i], ends[1][i]), 0.5);
            near += distance_between(ends[0][i], ends[1][i]) < 0.02F;
        }
    }
    assert_above(near / (seeds * CROWD), 0.95);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_SOLVERS(a_box_slides_within_a_degree_of_its_angle_of_friction),
        ON_BOTH_SOLVERS(a_box_slides_as_far_as_its_energy_lasts),
        ON_BOTH_SOLVERS(a_rebound_reaches_the_square_of_the_restitution),
        ON_BOTH_SOLVERS(a_collision_keeps_momentum_and_gains_no_energy),
        ON_BOTH_SOLVERS(drag_slows_a_body_exponentially),
        cmocka_unit_test(the_solvers_agree_on_random_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
