// The daylight, in linear units where a white surface in full sun is a little over 1.

const vec3 sun_color = vec3(1.30, 1.15, 0.94);
const vec3 horizon_color = vec3(0.74, 0.80, 0.88);
const vec3 zenith_color = vec3(0.10, 0.28, 0.72);
const vec3 floor_color = vec3(0.30, 0.315, 0.335);

vec3 sky_color(float height) {
    const float haze = 1 / (1 + 5 * max(height, 0));
    return mix(zenith_color, horizon_color, haze * (0.35 + 0.65 * haze));
}

// Leaves the middle tones alone. Brighter colours approach 1 and fade towards white.
vec4 tone_map(vec3 color) {
    const float knee = 0.7;
    const float peak = max(max(color.r, color.g), max(color.b, knee));
    const float mapped = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    const float kept = mapped / peak;
    return vec4(mix(color * kept, vec3(mapped), (1 - kept) * (1 - kept)), 1);
}
