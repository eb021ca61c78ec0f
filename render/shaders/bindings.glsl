// What the renderer gives the shaders. render/bindings.h declares the same, and must match.

layout(constant_id = 0) const uint variant = 0;
layout(constant_id = 1) const bool fine = false;
const bool skinned = (variant & 1) != 0;
const bool textured = (variant & 2) != 0;
const bool cutout = (variant & 4) != 0;
const bool double_sided = (variant & 8) != 0;

layout(set = 0, binding = 0) uniform Picture {
    mat4 world_to_clip[2];
    mat4 clip_to_ray[2];
    mat4 world_to_shadow;
    vec4 eyes[2];
    vec4 sun;
    float shadow_texel;
    float shadow_metres;
    float floor;
} picture;

// A mat3x4 holds the rows of a transform, so it multiplies from the right.
layout(push_constant) uniform Draw {
    mat3x4 model;
    vec4 color;
    float metallic;
    float roughness;
    float alpha_cutoff;
    float highlight;
    uint first_bone;
    uint first_view;
} draw;
