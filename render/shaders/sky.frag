#version 450
#extension GL_GOOGLE_include_directive : require
#include "bindings.glsl"
#include "sky.glsl"

layout(location = 0) in vec3 ray;

layout(location = 0) out vec4 pixel;

void main() {
    const vec3 direction = normalize(ray);
    const float from_sun = 1 - dot(direction, picture.sun.xyz);
    const float glow = 0.4 / (1 + 90 * from_sun) + 6 * clamp((4e-4 - from_sun) * 1e4, 0, 1);
    // With no floor, the haze darkens downwards, so that down can still be told from up.
    const vec3 sky = sky_color(direction.y) * (1 + 0.5 * min(direction.y, 0));
    pixel = tone_map(sky + glow * sun_color);
}
