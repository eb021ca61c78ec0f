// The daylight, in linear units where a white surface in full sun is a little over 1.

const vec3 sun_color = vec3(1.55, 1.36, 1.08);
const vec3 horizon_color = vec3(0.66, 0.79, 0.90);
const vec3 zenith_color = vec3(0.07, 0.28, 0.72);
const vec3 floor_color = vec3(0.15, 0.185, 0.22);

vec3 sky_color(float height) {
    const float haze = 1 / (1 + 7 * max(height, 0));
    return mix(zenith_color, horizon_color, haze * (0.5 + 0.5 * haze));
}

// Leaves the middle tones alone. Brighter colours approach 1 and fade towards white.
vec4 tone_map(vec3 color) {
    const float knee = 0.7;
    const float peak = max(max(color.r, color.g), max(color.b, knee));
    const float mapped = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    const float kept = mapped / peak;
    return vec4(mix(color * kept, vec3(mapped), (1 - kept) * (1 - kept)), 1);
}
