// Bounds, volume and inertia. Each triangle spans a signed tetrahedron with a point near the mesh.
#include "mesh/precise.h"
#include "mesh/storage.h"

static void measure_bounds(gpn_mesh* mesh) {
    vec3s low = vec3_from_public(mesh->positions[0]);
    vec3s high = low;
    for (uint32_t i = 1; i < mesh->info.arrays.vertex_count; i++) {
        low = glms_vec3_minv(low, vec3_from_public(mesh->positions[i]));
        high = glms_vec3_maxv(high, vec3_from_public(mesh->positions[i]));
    }
    mesh->info.bounds_min = vec3_to_public(low);
    mesh->info.bounds_max = vec3_to_public(high);
}

static inline precise corner_from(const gpn_mesh* mesh, uint32_t corner, precise origin) {
    return precise_sub(precise_of(mesh->positions[mesh->indices[corner]]), origin);
}

void mesh_measure(gpn_mesh* mesh) {
    gpn_mesh_info* const info = &mesh->info;
    measure_bounds(mesh);
    const precise origin =
        precise_scale(precise_add(precise_of(info->bounds_min), precise_of(info->bounds_max)), 0.5);
    double six_volumes = 0.0;
    double unsigned_volumes = 0.0;
    precise moment = {0};
    for (uint32_t i = 0; i < 3 * info->arrays.triangle_count; i += 3) {
        const precise a = corner_from(mesh, i, origin);
        const precise b = corner_from(mesh, i + 1, origin);
        const precise c = corner_from(mesh, i + 2, origin);
        const double weight = precise_dot(a, precise_cross(b, c));
        six_volumes += weight;
        unsigned_volumes += fabs(weight);
        moment = precise_along(moment, precise_add(precise_add(a, b), c), weight);
    }
    // The two sides of a sheet cancel, and leave only rounding.
    const bool solid = fabs(six_volumes) > 1e-11 * unsigned_volumes;
    info->volume = solid ? six_volumes / 6.0 : 0.0;
    const gpn_vec3 center =
        precise_round(solid ? precise_along(origin, moment, 0.25 / six_volumes) : origin);
    info->center_of_mass = vec3_to_public(
        glms_vec3_minv(glms_vec3_maxv(vec3_from_public(center), vec3_from_public(info->bounds_min)),
                       vec3_from_public(info->bounds_max)));
}

// `squares` gathers xx, yy and zz, and `products` xy, yz and zx.
static inline void add_moments(precise* squares, precise* products, precise point, double weight) {
    const precise square = {point.x * point.x, point.y * point.y, point.z * point.z};
    const precise product = {point.x * point.y, point.y * point.z, point.z * point.x};
    *squares = precise_along(*squares, square, weight);
    *products = precise_along(*products, product, weight);
}

mass_properties mesh_mass_properties(const gpn_mesh* mesh, float mass) {
    const precise center = precise_of(mesh->info.center_of_mass);
    precise squares = {0};
    precise products = {0};
    for (uint32_t i = 0; i < 3 * mesh->info.arrays.triangle_count; i += 3) {
        const precise a = corner_from(mesh, i, center);
        const precise b = corner_from(mesh, i + 1, center);
        const precise c = corner_from(mesh, i + 2, center);
        const double weight = precise_dot(a, precise_cross(b, c));
        add_moments(&squares, &products, a, weight);
        add_moments(&squares, &products, b, weight);
        add_moments(&squares, &products, c, weight);
        add_moments(&squares, &products, precise_add(precise_add(a, b), c), weight);
    }
    const double scale = mass / (120.0 * mesh->info.volume);
    const gpn_vec3 square = precise_round(precise_scale(squares, scale));
    const gpn_vec3 product = precise_round(precise_scale(products, -scale));
    return (mass_properties){
        .mass = mass,
        .center = vec3_from_public(mesh->info.center_of_mass),
        .inertia = {{{square.y + square.z, product.x, product.z},
                     {product.x, square.z + square.x, product.y},
                     {product.z, product.y, square.x + square.y}}},
    };
}
