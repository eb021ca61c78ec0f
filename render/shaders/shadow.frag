#version 450
#extension GL_GOOGLE_include_directive : require
#include "bindings.glsl"

layout(set = 1, binding = 0) uniform sampler2D image;

layout(location = 0) in vec3 uv_and_alpha;

void main() {
    if (cutout && uv_and_alpha.z * texture(image, uv_and_alpha.xy).a < draw.alpha_cutoff) {
        discard;
    }
}
