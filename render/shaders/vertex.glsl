// A mesh's vertex, and its way into the world.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in uvec4 vertex_bones;
layout(location = 2) in vec4 vertex_weights;
layout(location = 3) in vec2 vertex_uv;
layout(location = 4) in vec4 vertex_color;

layout(set = 0, binding = 1) readonly buffer Bones {
    mat3x4 bones[];
};

mat3x4 vertex_to_world() {
    if (!skinned) {
        return draw.model;
    }
    const uvec4 index = vertex_bones + draw.first_bone;
    // Rounded weights miss 1 by a little, which would show far from the origin.
    const vec4 weights = vertex_weights / max(dot(vertex_weights, vec4(1)), 1e-6);
    return bones[index.x] * weights.x + bones[index.y] * weights.y + bones[index.z] * weights.z +
           bones[index.w] * weights.w;
}
