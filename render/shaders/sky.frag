#version 450
#extension GL_GOOGLE_include_directive : require
#include "bindings.glsl"
#include "sky.glsl"

layout(location = 0) in vec3 ray;

layout(location = 0) out vec4 pixel;

// Smooth, and from 0 to 1.
float noise(vec2 place) {
    const uvec4 corners = uvec4(ivec4(floor(place).xyxy) + ivec4(0, 0, 1, 1));
    uvec4 hash = corners.xzxz * 0x9E3779B1u ^ corners.yyww * 0x85EBCA77u;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    const vec4 values = vec4(hash >> 16) / 65535;
    const vec2 blend = smoothstep(0, 1, fract(place));
    return mix(mix(values.x, values.y, blend.x), mix(values.z, values.w, blend.x), blend.y);
}

// How much of the sky they cover. The layer curves down, so that it stays smooth at the horizon.
float clouds(vec3 direction) {
    vec2 place = 2.2 * direction.xz / (abs(direction.y) + 0.16) + vec2(5, 9);
    float density = 0;
    for (float weight = 0.5; weight > 0.05; weight *= 0.5) {
        density += weight * noise(place);
        place = mat2(1.7, 1.2, -1.2, 1.7) * place;
    }
    return 0.8 * smoothstep(0.48, 0.78, density) * smoothstep(0, 0.1, direction.y);
}

void main() {
    const vec3 direction = normalize(ray);
    const float from_sun = 1 - dot(direction, picture.sun.xyz);
    const float glow = 0.4 / (1 + 90 * from_sun) + 6 * clamp((4e-4 - from_sun) * 1e4, 0, 1);
    // With no floor, the haze darkens downwards, so that down can still be told from up.
    vec3 sky = sky_color(direction.y) * (1 + 0.5 * min(direction.y, 0));
    if (fine) {
        sky = mix(sky, vec3(1.05, 1.03, 1), clouds(direction));
    }
    pixel = tone_map(sky + glow * sun_color);
}
