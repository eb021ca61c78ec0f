// The expanding polytope algorithm: the shortest way out for two cores that overlap.
#include "dynamics/collision/simplex.h"

enum { MAX_VERTICES = 96, MAX_FACES = 2 * MAX_VERTICES, MAX_RIM = 3 * MAX_FACES };

typedef struct polytope_face {
    precise normal;
    double distance;
    uint8_t corners[3];
} polytope_face;

typedef struct polytope {
    uint32_t vertex_count;
    uint32_t face_count;
    simplex_vertex vertices[MAX_VERTICES];
    polytope_face faces[MAX_FACES];
} polytope;

// The edges around a hole in the polytope.
typedef struct rim {
    uint32_t count;
    uint8_t edges[MAX_RIM][2];
} rim;

// A unit vector at right angles to a simplex of fewer than four vertices.
static vec3s direction_off(const simplex* self) {
    const simplex_vertex* const vertices = self->vertices;
    if (self->count == 3) {
        const precise normal =
            precise_normal(vertices[0].point, vertices[1].point, vertices[2].point);
        return narrowed(precise_unit(normal));
    }
    const precise along = precise_sub(vertices[self->count - 1].point, vertices[0].point);
    return perpendicular_to(narrowed(along));
}

// False when the origin is on the surface, with `normal` pointing out of it.
static bool fill_tetrahedron(simplex* self, const core_pair* pair, vec3s* normal) {
    while (self->count < 4) {
        *normal = direction_off(self);
        const simplex_vertex added = core_pair_support(pair, *normal);
        const precise step = precise_sub(added.point, self->vertices[0].point);
        if (!(precise_dot(step, widened(*normal)) > SEARCH_TOLERANCE)) {
            return false;
        }
        self->weights[self->count] = 0.0;
        self->vertices[self->count++] = added;
    }
    return true;
}

static void add_face(polytope* self, uint8_t a, uint8_t b, uint8_t c) {
    const precise corner = self->vertices[a].point;
    const precise cross = precise_normal(corner, self->vertices[b].point, self->vertices[c].point);
    const double length = precise_length(cross);
    const double scale = length > 1e-30 ? 1.0 / length : 0.0;
    const precise normal = precise_scale(cross, scale);
    const double distance = scale > 0.0 ? precise_dot(normal, corner) : INFINITY;
    self->faces[self->face_count++] = (polytope_face){normal, distance, {a, b, c}};
}

static void start_polytope(polytope* self, const simplex* tetrahedron) {
    const simplex_vertex* const from = tetrahedron->vertices;
    const precise base = precise_normal(from[0].point, from[1].point, from[2].point);
    const bool mirrored = precise_dot(base, precise_sub(from[3].point, from[0].point)) > 0.0;
    self->vertices[0] = from[mirrored ? 1 : 0];
    self->vertices[1] = from[mirrored ? 0 : 1];
    self->vertices[2] = from[2];
    self->vertices[3] = from[3];
    self->vertex_count = 4;
    self->face_count = 0;
    add_face(self, 0, 1, 2);
    add_face(self, 1, 0, 3);
    add_face(self, 2, 1, 3);
    add_face(self, 0, 2, 3);
}

static polytope_face nearest_face(const polytope* self) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < self->face_count; i++) {
        best = self->faces[i].distance < self->faces[best].distance ? i : best;
    }
    return self->faces[best];
}

// An edge between two removed faces is met once each way, and is not on the rim.
static void toggle_edge(rim* hole, uint8_t from, uint8_t to) {
    for (uint32_t i = 0; i < hole->count; i++) {
        if (hole->edges[i][0] == to && hole->edges[i][1] == from) {
            hole->count--;
            hole->edges[i][0] = hole->edges[hole->count][0];
            hole->edges[i][1] = hole->edges[hole->count][1];
            return;
        }
    }
    hole->edges[hole->count][0] = from;
    hole->edges[hole->count++][1] = to;
}

static bool add_vertex(polytope* self, simplex_vertex vertex) {
    if (self->vertex_count == MAX_VERTICES) {
        return false;
    }
    rim hole;
    hole.count = 0;
    for (uint32_t i = 0; i < self->face_count;) {
        const polytope_face* const face = &self->faces[i];
        if (precise_dot(face->normal, vertex.point) - face->distance > 1e-12) {
            for (int corner = 0; corner < 3; corner++) {
                toggle_edge(&hole, face->corners[corner], face->corners[(corner + 1) % 3]);
            }
            self->faces[i] = self->faces[--self->face_count];
        } else {
            i++;
        }
    }
    if (hole.count == 0 || self->face_count + hole.count > MAX_FACES) {
        return false;
    }
    const uint8_t tip = (uint8_t)self->vertex_count++;
    self->vertices[tip] = vertex;
    for (uint32_t i = 0; i < hole.count; i++) {
        add_face(self, hole.edges[i][0], hole.edges[i][1], tip);
    }
    return true;
}

static double blend_face(const polytope* self, const polytope_face* face, simplex* result) {
    result->count = 3;
    for (int corner = 0; corner < 3; corner++) {
        result->vertices[corner] = self->vertices[face->corners[corner]];
    }
    const precise nearest = simplex_shrink(result);
    return precise_dot(nearest, nearest);
}

// Several triangles may lie in the nearest plane, and only one has the origin over it.
static void find_witness(const polytope* self, const polytope_face* nearest, simplex* result) {
    double best = blend_face(self, nearest, result);
    for (uint32_t i = 0; i < self->face_count; i++) {
        if (self->faces[i].distance < nearest->distance + SEARCH_TOLERANCE) {
            simplex other;
            const double distance_squared = blend_face(self, &self->faces[i], &other);
            if (distance_squared < best) {
                best = distance_squared;
                *result = other;
            }
        }
    }
}

float simplex_expand(simplex* self, const core_pair* pair, vec3s* normal) {
    *normal = vec3_of(0.0F, 1.0F, 0.0F);
    if (!fill_tetrahedron(self, pair, normal)) {
        return 0.0F;
    }
    polytope grown;
    start_polytope(&grown, self);
    double depth = INFINITY;
    for (;;) {
        const polytope_face face = nearest_face(&grown);
        const vec3s direction = narrowed(face.normal);
        const simplex_vertex vertex = core_pair_support(pair, direction);
        const double height = precise_dot(face.normal, vertex.point);
        if (height < depth + SEARCH_TOLERANCE && isfinite(face.distance)) {
            depth = height;
            *normal = direction;
        }
        if (!(depth - face.distance > SEARCH_TOLERANCE) || !add_vertex(&grown, vertex)) {
            find_witness(&grown, &face, self);
            return isfinite(depth) ? (float)depth : 0.0F;
        }
    }
}
