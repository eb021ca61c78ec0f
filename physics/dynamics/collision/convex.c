#include "dynamics/collision/convex.h"

// A face turned further than this cosine from the contact normal touches only by its edge.
static const float STEEP_COSINE = 0.1F;
// Faces within 6 degrees of the normal all bear load, or a nearly flat base would rock.
static const float LEVEL_COSINE = 0.9945F;

enum { CAP_CORNERS = 16 };

static vec3s to_local(const convex* shape, vec3s direction) {
    return vec3_of(glms_vec3_dot(shape->axes.col[0], direction),
                   glms_vec3_dot(shape->axes.col[1], direction),
                   glms_vec3_dot(shape->axes.col[2], direction));
}

static vec3s from_local(const convex* shape, vec3s point) {
    return glms_vec3_add(shape->position, glms_mat3_mulv(shape->axes, point));
}

static uint32_t farthest_index(const vec3s* points, uint32_t count, vec3s direction) {
    uint32_t best = 0;
    float best_height = glms_vec3_dot(points[0], direction);
    for (uint32_t i = 1; i < count; i++) {
        const float height = glms_vec3_dot(points[i], direction);
        best = height > best_height ? i : best;
        best_height = glm_max(height, best_height);
    }
    return best;
}

vec3s perpendicular_to(vec3s vector) {
    const vec3s across = fabsf(vector.x) > fabsf(vector.y) ? vec3_of(vector.z, 0.0F, -vector.x)
                                                           : vec3_of(0.0F, vector.z, -vector.y);
    const float length = glms_vec3_norm(across);
    return length > 1e-18F ? glms_vec3_divs(across, length) : vec3_of(0.0F, 1.0F, 0.0F);
}

convex convex_of_points(const vec3s* points, uint32_t count) {
    convex shape = {.kind = CONVEX_POINTS, .point_count = count};
    for (uint32_t i = 0; i < count; i++) {
        shape.points[i] = points[i];
    }
    return shape;
}

vec3s convex_center(const convex* shape) {
    if (shape->kind == CONVEX_HULL) {
        return from_local(shape, shape->hull->plain.center);
    }
    vec3s center = shape->position;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        center = vec3_along(center, shape->points[i], 1.0F / (float)shape->point_count);
    }
    return center;
}

static vec3s cylinder_support(vec3s half_size, vec3s direction) {
    const float across = sqrtf(direction.x * direction.x + direction.z * direction.z);
    const float scale = across > 1e-18F ? half_size.x / across : 0.0F;
    return vec3_of(direction.x * scale, copysignf(half_size.y, direction.y), direction.z * scale);
}

vec3s convex_support(const convex* shape, vec3s direction) {
    if (shape->kind == CONVEX_POINTS) {
        const uint32_t index = farthest_index(shape->points, shape->point_count, direction);
        return glms_vec3_add(shape->position, shape->points[index]);
    }
    const vec3s local = to_local(shape, direction);
    const vec3s half = shape->half_size;
    if (shape->kind == CONVEX_BOX) {
        return from_local(shape, vec3_of(copysignf(half.x, local.x), copysignf(half.y, local.y),
                                         copysignf(half.z, local.z)));
    }
    if (shape->kind == CONVEX_CYLINDER) {
        return from_local(shape, cylinder_support(half, local));
    }
    return from_local(shape,
                      shape->hull->plain.vertices[indexed_hull_farthest(shape->hull, local)]);
}

bounds convex_bounds(const convex* shape) {
    bounds box;
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = glms_vec3_zero();
        direction.raw[axis] = 1.0F;
        box.high.raw[axis] = convex_support(shape, direction).raw[axis] + shape->radius;
        direction.raw[axis] = -1.0F;
        box.low.raw[axis] = convex_support(shape, direction).raw[axis] - shape->radius;
    }
    return box;
}

// Of the edges at the farthest vertex, the one that would touch next.
static const hull_edge* most_level_edge(const indexed_hull* indexed, vec3s direction) {
    const convex_hull* const hull = &indexed->plain;
    const uint32_t tip = indexed_hull_farthest(indexed, direction);
    const hull_edge* best = &hull->edges[0];
    float best_slope = INFINITY;
    for (uint32_t i = indexed->spoke_starts[tip]; i < indexed->spoke_starts[tip + 1]; i++) {
        const hull_edge* const edge = &hull->edges[indexed->spokes[i]];
        const vec3s along =
            glms_vec3_sub(hull->vertices[edge->vertices[0]], hull->vertices[edge->vertices[1]]);
        const float rise = glms_vec3_dot(along, direction);
        const float slope = rise * rise / glms_vec3_norm2(along);
        if (slope < best_slope) {
            best_slope = slope;
            best = edge;
        }
    }
    return best;
}

static void choose_hull_faces(const indexed_hull* indexed, vec3s direction, facet_choice* choice) {
    const convex_hull* const hull = &indexed->plain;
    const hull_edge* const edge = most_level_edge(indexed, direction);
    const float first = glms_vec3_dot(hull->faces[edge->faces[0]].normal, direction);
    const float second = glms_vec3_dot(hull->faces[edge->faces[1]].normal, direction);
    if (glm_max(first, second) < STEEP_COSINE) {
        choice->edge = edge;
        return;
    }
    choice->faces[0] = edge->faces[second > first];
    for (uint32_t i = 0; i < hull->face_count; i += LANES) {
        uint32_t level =
            lanes_beyond(indexed->normals, hull->face_count, i, direction, LEVEL_COSINE);
        while (level && choice->count < CONVEX_MAX_FACETS) {
            const uint32_t face = i + take_bit(&level);
            if (face != choice->faces[0]) {
                choice->faces[choice->count++] = (uint8_t)face;
            }
        }
    }
}

facet_choice convex_choose_facets(const convex* shape, vec3s direction) {
    facet_choice choice = {.direction = direction, .count = 1};
    if (shape->kind == CONVEX_HULL) {
        choose_hull_faces(shape->hull, to_local(shape, direction), &choice);
    }
    return choice;
}

static void points_facet(const convex* shape, vec3s direction, facet* result) {
    result->count = shape->point_count;
    vec3s* const corners = result->corners;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        corners[i] = glms_vec3_add(shape->position, shape->points[i]);
    }
    if (shape->point_count < 3) {
        return;
    }
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                         glms_vec3_sub(corners[2], corners[0]));
    const float facing = glms_vec3_dot(normal, direction);
    result->normal = glms_vec3_divs(normal, copysignf(glms_vec3_norm(normal), facing));
    if (!(glms_vec3_dot(result->normal, direction) > STEEP_COSINE)) {
        corners[farthest_index(corners, 3, glms_vec3_negate(direction))] = corners[2];
        result->count = 2;
    } else if (facing < 0.0F) {
        glm_vec3_copy(corners[2].raw, corners[1].raw);
        corners[2] = glms_vec3_add(shape->position, shape->points[1]);
    }
}

static void box_facet(const convex* shape, vec3s direction, facet* result) {
    const vec3s local = to_local(shape, direction);
    const vec3s size = glms_vec3_abs(local);
    const int axis = size.x > size.y ? (size.x > size.z ? 0 : 2) : (size.y > size.z ? 1 : 2);
    const int next = (axis + 1) % 3;
    const int last = (axis + 2) % 3;
    const float side = copysignf(1.0F, local.raw[axis]);
    const vec3s across = glms_vec3_scale(shape->axes.col[next], shape->half_size.raw[next] * side);
    const vec3s up = glms_vec3_scale(shape->axes.col[last], shape->half_size.raw[last]);
    result->normal = glms_vec3_scale(shape->axes.col[axis], side);
    const vec3s middle = vec3_along(shape->position, result->normal, shape->half_size.raw[axis]);
    result->count = 4;
    result->corners[0] = glms_vec3_add(glms_vec3_add(middle, across), up);
    result->corners[1] = glms_vec3_add(glms_vec3_sub(middle, across), up);
    result->corners[2] = glms_vec3_sub(glms_vec3_sub(middle, across), up);
    result->corners[3] = glms_vec3_sub(glms_vec3_add(middle, across), up);
}

// The side's line follows the direction, so it rolls smoothly. The cap's corners are fixed in the
// body, so it stands still.
static void cylinder_facet(const convex* shape, vec3s direction, facet* result) {
    const vec3s local = to_local(shape, direction);
    vec3s rim = cylinder_support(shape->half_size, local);
    if (fabsf(local.y) < GLM_SQRT1_2f) {
        result->count = 2;
        result->corners[0] = from_local(shape, vec3_of(rim.x, -shape->half_size.y, rim.z));
        result->corners[1] = from_local(shape, vec3_of(rim.x, shape->half_size.y, rim.z));
        return;
    }
    const float side = copysignf(1.0F, local.y);
    const float cosine = cosf(2.0F * GLM_PIf / CAP_CORNERS);
    const float sine = sinf(2.0F * GLM_PIf / CAP_CORNERS) * side;
    result->normal = glms_vec3_scale(shape->axes.col[1], side);
    result->count = CAP_CORNERS;
    rim = vec3_of(shape->half_size.x, rim.y, 0.0F);
    for (uint32_t i = 0; i < CAP_CORNERS; i++) {
        result->corners[i] = from_local(shape, rim);
        rim = vec3_of(rim.x * cosine + rim.z * sine, rim.y, rim.z * cosine - rim.x * sine);
    }
}

static void hull_facet(const convex* shape, const facet_choice* choice, uint32_t index,
                       facet* result) {
    const convex_hull* const hull = &shape->hull->plain;
    const hull_face* const face = &hull->faces[choice->faces[index]];
    const uint8_t* const corners =
        choice->edge ? choice->edge->vertices : &hull->corners[face->first_corner];
    result->normal = glms_mat3_mulv(shape->axes, face->normal);
    result->count = choice->edge ? 2 : face->corner_count;
    for (uint32_t i = 0; i < result->count; i++) {
        result->corners[i] = from_local(shape, hull->vertices[corners[i]]);
    }
}

void convex_facet(const convex* shape, const facet_choice* choice, uint32_t index, facet* result) {
    switch (shape->kind) {
    case CONVEX_POINTS:
        points_facet(shape, choice->direction, result);
        break;
    case CONVEX_BOX:
        box_facet(shape, choice->direction, result);
        break;
    case CONVEX_CYLINDER:
        cylinder_facet(shape, choice->direction, result);
        break;
    case CONVEX_HULL:
        hull_facet(shape, choice, index, result);
        break;
    }
}

void convex_low_corners(const convex* shape, vec3s direction, float height, facet* result) {
    const convex_hull* const hull = &shape->hull->plain;
    const vec3s down = glms_vec3_negate(to_local(shape, direction));
    const float depth = glms_vec3_dot(shape->position, direction) - height;
    result->count = 0;
    for (uint32_t i = 0; i < hull->vertex_count; i += LANES) {
        uint32_t low = lanes_beyond(shape->hull->vertices, hull->vertex_count, i, down, depth);
        while (low) {
            result->corners[result->count++] =
                from_local(shape, hull->vertices[i + take_bit(&low)]);
        }
    }
}
