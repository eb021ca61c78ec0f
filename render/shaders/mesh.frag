#version 450
#extension GL_GOOGLE_include_directive : require
#include "bindings.glsl"
#include "sky.glsl"
#include "light.glsl"

layout(set = 1, binding = 0) uniform sampler2D image;

layout(location = 0) in vec4 to_eye_and_height;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec3 shadow_clip;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec4 tint;

layout(location = 0) out vec4 pixel;

// GGX times pi, with Kelemen's visibility term.
float sun_glint(vec3 normal, vec3 to_eye, float roughness) {
    const vec3 halfway = normalize(to_eye + picture.sun.xyz);
    const float width = roughness * roughness * roughness * roughness;
    const float facing = max(dot(normal, halfway), 0);
    const float spread = facing * facing * (width - 1) + 1;
    const float grazing = dot(to_eye, halfway);
    return width / (4 * spread * spread * max(grazing * grazing, 0.1));
}

// The floor and the pale low sky in a mirror, blurred towards the ambient light.
vec3 reflection(float height, float roughness) {
    const float above = clamp(0.5 + height / (0.05 + roughness), 0, 1);
    const vec3 sharp = mix(floor_color * 1.6, sky_color(0.1 * height), above);
    return mix(sharp, 1.3 * ambient_light(height), roughness * roughness);
}

void main() {
    const vec4 base = textured ? tint * texture(image, uv) : tint;
    if (cutout && base.a < draw.alpha_cutoff) {
        discard;
    }
    const float distance = length(to_eye_and_height.xyz);
    const vec3 to_eye = to_eye_and_height.xyz / distance;
    const float side = double_sided && !gl_FrontFacing ? -1 : 1;
    const vec3 normal = world_normal * (side * inversesqrt(dot(world_normal, world_normal) + 1e-12));
    const float roughness = clamp(draw.roughness, 0.12, 1);
    const float facing = dot(normal, to_eye);
    const float rim = 1 - clamp(facing, 0, 1);

    // Schlick's approximation, which a rough surface does not reach.
    const vec3 head_on = mix(vec3(0.04), base.rgb, draw.metallic);
    const vec3 mirrored =
        mix(head_on, max(head_on, 1 - roughness), rim * rim * rim * rim * rim);
    const vec3 diffuse = base.rgb * (1 - draw.metallic);

    // The floor hides part of the sky from whatever is close to it and does not face up.
    const float low = picture.floor / (1 + 12 * abs(to_eye_and_height.w));
    const float open = 1 - 0.55 * low * (1 - max(normal.y, 0));
    vec3 color = open * (diffuse * ambient_light(normal.y) +
                         mirrored * reflection(2 * facing * normal.y - to_eye.y, roughness));
    color += sun_color * (max(dot(normal, picture.sun.xyz), 0) * sunlight(shadow_clip)) *
             (diffuse + head_on * sun_glint(normal, to_eye, roughness));
    color += draw.highlight * (0.06 + 0.6 * rim * rim) * vec3(1, 0.8, 0.4);
    pixel = tone_map(add_haze(color, distance));
}
