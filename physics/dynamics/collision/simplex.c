#include "dynamics/collision/simplex.h"

typedef struct blend {
    precise point;
    double distance_squared;
    double weights[4];
} blend;

simplex_vertex core_pair_support(const core_pair* pair, vec3s direction) {
    simplex_vertex vertex;
    vertex.on_a = convex_support(pair->a, direction);
    vertex.on_b = convex_support(pair->b, glms_vec3_negate(direction));
    vertex.point = precise_sub(widened(vertex.on_a), widened(vertex.on_b));
    if (glms_vec3_dot(pair->sweep, direction) < 0.0F) {
        vertex.point = precise_sub(vertex.point, widened(pair->sweep));
    }
    return vertex;
}

static void try_segment(const simplex* self, int first, int second, blend* best) {
    const precise start = self->vertices[first].point;
    const precise along = precise_sub(self->vertices[second].point, start);
    const double ahead = -precise_dot(start, along);
    const double length_squared = precise_dot(along, along);
    const double share = ahead <= 0.0              ? 0.0
                         : ahead >= length_squared ? 1.0
                                                   : ahead / length_squared;
    const precise point = precise_along(start, along, share);
    const double distance_squared = precise_dot(point, point);
    if (distance_squared < best->distance_squared) {
        *best = (blend){.point = point, .distance_squared = distance_squared};
        best->weights[first] = 1.0 - share;
        best->weights[second] = share;
    }
}

static void try_triangle(const simplex* self, int first, int second, int third, blend* best) {
    const precise a = self->vertices[first].point;
    const precise b = self->vertices[second].point;
    const precise c = self->vertices[third].point;
    const precise normal = precise_normal(a, b, c);
    const double whole = precise_dot(normal, normal);
    const double share_a = precise_dot(normal, precise_cross(b, c));
    const double share_b = precise_dot(normal, precise_cross(c, a));
    const double share_c = whole - share_a - share_b;
    if (share_a <= 0.0) {
        try_segment(self, second, third, best);
    }
    if (share_b <= 0.0) {
        try_segment(self, first, third, best);
    }
    if (share_c <= 0.0) {
        try_segment(self, first, second, best);
    }
    if (share_a <= 0.0 || share_b <= 0.0 || share_c <= 0.0) {
        return;
    }
    const double inverse = 1.0 / whole;
    const double scale = precise_dot(normal, a) * inverse;
    if (scale * scale * whole < best->distance_squared) {
        *best = (blend){.point = precise_scale(normal, scale),
                        .distance_squared = scale * scale * whole};
        best->weights[first] = share_a * inverse;
        best->weights[second] = share_b * inverse;
        best->weights[third] = share_c * inverse;
    }
}

static void try_tetrahedron(const simplex* self, blend* best) {
    static const int OPPOSITE[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    double shares[4];
    double whole = 0.0;
    for (int i = 0; i < 4; i++) {
        shares[i] = precise_dot(self->vertices[OPPOSITE[i][0]].point,
                                precise_cross(self->vertices[OPPOSITE[i][1]].point,
                                              self->vertices[OPPOSITE[i][2]].point));
        whole += shares[i];
    }
    const bool flat = fabs(whole) < 1e-18;
    bool inside = true;
    for (int i = 0; i < 4; i++) {
        if (flat || shares[i] * whole <= 0.0) {
            inside = false;
            try_triangle(self, OPPOSITE[i][0], OPPOSITE[i][1], OPPOSITE[i][2], best);
        }
    }
    for (int i = 0; inside && i < 4; i++) {
        best->point = (precise){0};
        best->weights[i] = shares[i] / whole;
    }
}

precise simplex_shrink(simplex* self) {
    blend best = {self->vertices[0].point, INFINITY, {1.0}};
    if (self->count == 2) {
        try_segment(self, 0, 1, &best);
    } else if (self->count == 3) {
        try_triangle(self, 0, 1, 2, &best);
    } else if (self->count == 4) {
        try_tetrahedron(self, &best);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        if (best.weights[i] != 0.0) {
            self->vertices[kept] = self->vertices[i];
            self->weights[kept++] = best.weights[i];
        }
    }
    self->count = kept;
    return best.point;
}

void simplex_witnesses(const simplex* self, vec3s* on_a, vec3s* on_b) {
    *on_a = *on_b = glms_vec3_zero();
    for (uint32_t i = 0; i < self->count; i++) {
        *on_a = vec3_along(*on_a, self->vertices[i].on_a, (float)self->weights[i]);
        *on_b = vec3_along(*on_b, self->vertices[i].on_b, (float)self->weights[i]);
    }
}
