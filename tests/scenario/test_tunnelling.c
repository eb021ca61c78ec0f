// A 5 cm piece at 30 m/s stays on its side of a 2 cm wall, and of a mesh.
#include "scenario/pieces.h"

static const float PIECE_SIZE = 0.05F;
static const float PIECE_MASS = 0.1F;
static const float SPEED = 30.0F;
static const vec3s AWAY = {{-1.0F, 0.0F, 0.0F}};

typedef struct range {
    scenario* scene;
    random_stream random;
    wall_kind wall;
    gpn_body_def piece; // Hand it over.
    float tick_seconds;
} range;

static range open_range(void** state, uint32_t seed) {
    range self = {.random = stream_of(seed), .wall = seed % WALL_KINDS};
    gpn_world_def def = headset_world_def(state, &self.random);
    def.floor = false;
    self.scene = scenario_open(def);
    self.tick_seconds = 1.0F / (float)def.tick_hz;
    const gpn_shape shape = piece_shape(&self.random, seed / WALL_KINDS % PIECE_KINDS, PIECE_SIZE);
    self.piece = body_def_of(shape, PIECE_MASS, (gpn_pose){.rotation = random_turn(&self.random)});
    self.piece.restitution = seed % 2 ? random_between(&self.random, 0.0F, 1.0F) : 0.0F;
    self.piece.friction = random_between(&self.random, 0.0F, 1.0F);
    return self;
}

static vec3s center_of(const scenario* scene, gpn_body_id id) {
    const gpn_body_state body = scenario_body(scene, id);
    return vec3_from_public(point_of(body.pose, gpn_mesh_get_info(body.mesh)->center_of_mass));
}

static void throw_piece(range* self, vec3s direction) {
    self->piece.velocity = vec3_to_public(glms_vec3_scale(direction, SPEED));
    const float spin = random_between(&self->random, -30.0F, 100.0F);
    self->piece.angular_velocity = random_of_length(&self->random, fmaxf(spin, 0.0F));
}

// Closes the range. The wall's near side passes through the origin and faces AWAY.
static bool stays_before_wall(range* self, gpn_body_id piece, double seconds) {
    bool stays = true;
    while (stays && scenario_is_before(self->scene, seconds)) {
        scenario_tick(self->scene);
        stays = center_of(self->scene, piece).x < 0.0F;
    }
    scenario_close(self->scene);
    return stays;
}

static bool thrown_at_a_wall(void** state, uint32_t seed) {
    range self = open_range(state, seed);
    // Half of the sheets show their backs.
    const bool back = self.wall == WALL_SHEET && seed % 4 < 2;
    add_wall(self.scene, self.wall, 20.0F, glms_vec3_zero(), back ? glms_vec3_negate(AWAY) : AWAY);
    vec3s direction = random_direction(&self.random);
    direction =
        seed % 5 ? vec3_of(fabsf(direction.x), direction.y, direction.z) : glms_vec3_negate(AWAY);
    const float flight = SPEED * self.tick_seconds * random_between(&self.random, 0.0F, 2.0F);
    self.piece.pose.position =
        vec3_to_public(vec3_along(glms_vec3_scale(AWAY, 0.045F), direction, -flight));
    throw_piece(&self, direction);
    return stays_before_wall(&self, scenario_hand_over(self.scene, self.piece), 0.2);
}

// The smaller rooms are crossed within a tick, and most throws end in a corner.
static bool ricochets_in_a_room(void** state, uint32_t seed) {
    range self = open_range(state, seed);
    const float size = random_between(&self.random, 0.15F, 1.0F);
    const vec3s low = glms_vec3_broadcast(-0.5F * size);
    add_room(self.scene, self.wall, low, size);
    const float scatter = random_between(&self.random, 0.0F, 1.0F);
    const vec3s aim = vec3_along(glms_vec3_one(), random_direction(&self.random), 2.0F * scatter);
    throw_piece(&self, glms_vec3_normalize(aim));
    const gpn_body_id piece = scenario_hand_over(self.scene, self.piece);
    bool stays = true;
    while (stays && scenario_is_before(self.scene, 0.4)) {
        scenario_tick(self.scene);
        stays = outside_room(center_of(self.scene, piece), low, size) < 0.0F;
    }
    scenario_close(self.scene);
    return stays;
}

// The ball weighs from as much as the piece to a thousand times that, and follows it to the wall.
static bool struck_beside_a_wall(void** state, uint32_t seed) {
    range self = open_range(state, seed);
    add_wall(self.scene, self.wall, 20.0F, glms_vec3_zero(), AWAY);
    const vec3s place = glms_vec3_scale(AWAY, random_between(&self.random, 0.044F, 0.3F));
    self.piece.pose.position = vec3_to_public(place);
    const gpn_body_id piece = scenario_hand_over(self.scene, self.piece);

    const vec3s from = glms_vec3_normalize(vec3_along(AWAY, random_direction(&self.random), 0.5F));
    const float radius = random_between(&self.random, 0.025F, 0.1F);
    const float flight = SPEED * self.tick_seconds * random_between(&self.random, 0.0F, 1.5F);
    const vec3s start = vec3_along(place, from, radius + 0.045F + flight);
    const float mass = PIECE_MASS * powf(10.0F, random_between(&self.random, 0.0F, 3.0F));
    gpn_body_def ball =
        body_def_of(gpn_shape_sphere(radius), mass, pose_at(start.x, start.y, start.z));
    ball.velocity = vec3_to_public(glms_vec3_scale(from, -SPEED));
    scenario_add(self.scene, ball);
    return stays_before_wall(&self, piece, 0.15);
}

static bool dropped_on_hills(void** state, uint32_t seed) {
    range self = open_range(state, seed);
    scenario_hand_over(self.scene, fixture_def(terrain_shape(16, 4.0F, 0.4F), pose_at(0, 0, 0)));
    self.piece.pose.position = random_of_length(&self.random, 0.3F);
    self.piece.pose.position.y += 0.8F;
    const vec3s aim = vec3_along(vec3_of(0, -1, 0), random_direction(&self.random), 0.7F);
    throw_piece(&self, glms_vec3_normalize(aim));
    const gpn_body_id piece = scenario_hand_over(self.scene, self.piece);
    bool stays = true;
    for (vec3s at = {0};
         stays && fmaxf(fabsf(at.x), fabsf(at.z)) < 1.5F && scenario_is_before(self.scene, 0.3);) {
        scenario_tick(self.scene);
        at = center_of(self.scene, piece);
        // The flat triangles are up to 13 cm from the wave.
        stays = fmaxf(fabsf(at.x), fabsf(at.z)) > 2.0F ||
                at.y > 0.4F * sinf(GLM_PIf * at.x) * sinf(GLM_PIf * at.z) - 0.13F;
    }
    scenario_close(self.scene);
    return stays;
}

static void a_thrown_piece_never_passes_a_wall(void** state) {
    assert_below(failing_share(state, seed_count(360, 20000), thrown_at_a_wall), 0.0);
}

static void a_ricochet_never_leaves_a_room(void** state) {
    assert_below(failing_share(state, seed_count(180, 10000), ricochets_in_a_room), 0.0);
}

static void a_struck_piece_never_passes_a_wall(void** state) {
    assert_below(failing_share(state, seed_count(360, 20000), struck_beside_a_wall), 0.0);
}

static void a_thrown_piece_never_passes_hills(void** state) {
    assert_below(failing_share(state, seed_count(180, 10000), dropped_on_hills), 0.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_piece_never_passes_a_wall),
        cmocka_unit_test(a_ricochet_never_leaves_a_room),
        cmocka_unit_test(a_struck_piece_never_passes_a_wall),
        cmocka_unit_test(a_thrown_piece_never_passes_hills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
