// Solids in a collision space, and their geometry worked out apart from the code under test.
#ifndef SUPPORT_COLLISION_CHECKS_H
#define SUPPORT_COLLISION_CHECKS_H

#include "base/random.h"
#include "dynamics/collision/query.h"
#include "support/mesh_checks.h"
#include "support/test.h"

// It is its collider's owner, so it must stay where it is once added.
typedef struct solid {
    gpn_shape_type type;
    vec3s size;
    convex_hull hull;
    const gpn_mesh* mesh;
    pose pose;
    collider* collider;
} solid;

typedef struct contact_list {
    const manifold* manifolds;
    uint32_t count;
    uint32_t point_count;
    float deepest;
} contact_list;

// The varieties of random solid begin with the four primitives.
enum { SOLID_LUMP = 4, SOLID_HALF, SOLID_SLIVER, SOLID_BLADE, SOLID_VARIETIES };

extern const vec3s UP;

// Fixtures that keep a collision_space in the test's state.
int space_set_up(void** state);
int space_tear_down(void** state);
#define space_test(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, space_set_up, space_tear_down)

vec3s random_vector(random_stream* random, float extent);
versors random_rotation(random_stream* random);
pose pose_at(float x, float y, float z);

solid solid_primitive(gpn_shape_type type, vec3s size, pose placement);
solid solid_hull(const gpn_vec3* points, uint32_t count);
// A dome over a flat cap of 32 corners at y = 0.
solid solid_cut_half(float radius);
solid solid_random(random_stream* random, uint32_t variety);
// Takes over the reference.
solid solid_mesh(const gpn_mesh* mesh);

// A square of 2 * cells * cells triangles about the origin. `height` may be null.
const gpn_mesh* mesh_terrain(uint32_t cells, float width, float (*height)(float x, float z));
const gpn_mesh* mesh_of_shape(gpn_shape_type type, vec3s size);

shape_def solid_shape(const solid* self);
// It meets everything, and is moving.
void solid_add(solid* self, collision_space* space);
void solid_remove(solid* self);
void solid_move(solid* self, vec3s travel, float slack);

vec3s solid_farthest(const solid* self, vec3s direction);
// Moves it so that its farthest point against `direction` is at `point`.
void solid_rest_at(solid* self, vec3s point, vec3s direction);
// Negative inside. Beyond a hull's edges it is too small.
float solid_distance(const solid* self, vec3s point);
float gap_along(const solid* a, const solid* b, vec3s direction);

contact_list find_contacts(collision_space* space);
vec3s normal_towards(const manifold* contact, const solid* target);

#endif
