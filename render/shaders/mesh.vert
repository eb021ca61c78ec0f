#version 450
#extension GL_EXT_multiview : require
#extension GL_GOOGLE_include_directive : require
#include "bindings.glsl"
#include "vertex.glsl"

layout(location = 5) in vec3 vertex_normal;

layout(location = 0) out vec4 to_eye_and_height;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec3 shadow_clip;
layout(location = 3) out vec2 uv;
layout(location = 4) out vec4 tint;

void main() {
    const uint view = draw.first_view + gl_ViewIndex;
    const mat3x4 to_world = vertex_to_world();
    const vec3 position = vec4(vertex_position, 1) * to_world;
    const vec3 normal = vec4(vertex_normal, 0) * to_world;
    world_normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    to_eye_and_height = vec4(picture.eyes[view].xyz - position, position.y);
    // Looking the shadow up a little off the sunny side keeps a surface from shading itself.
    const float side = dot(world_normal, picture.sun.xyz) < 0 && double_sided ? -1 : 1;
    const vec3 lifted = position + world_normal * (2 * side * picture.shadow_metres);
    shadow_clip = (picture.world_to_shadow * vec4(lifted, 1)).xyz;
    uv = vertex_uv;
    tint = vertex_color * draw.color;
    gl_Position = picture.world_to_clip[view] * vec4(position, 1);
}
