#include "io/trace/values.h"

#include "io/scene/joint.h"

#include <inttypes.h>
#include <stdio.h>

void write_name(json_line* line, const char* name, uint64_t id) {
    char number[24];
    if (!name || !name[0]) {
        snprintf(number, sizeof number, "#%" PRIu64, id);
        name = number;
    }
    json_string(line, name);
}

void write_vector(json_line* line, const char* key, gpn_vec3 value) {
    json_raw(line, key);
    json_floats(line, (const float[]){value.x, value.y, value.z}, 3);
}

void write_number(json_line* line, const char* key, float value) {
    json_raw(line, key);
    json_float(line, value);
}

static void write_axes(json_line* line, const char* key, const float* axes, axis_span span) {
    json_raw(line, key);
    if (span.count == 1) {
        json_float(line, axes[span.first]);
    } else {
        json_floats(line, axes + span.first, (int)span.count);
    }
}

void write_joint_values(json_line* line, const gpn_joint_state* joint) {
    const axis_span span = joint_type_axes(joint->type);
    write_axes(line, "\"position\":", joint->positions, span);
    write_axes(line, ",\"velocity\":", joint->velocities, span);
    write_vector(line, ",\"load\":{\"force\":", joint->force);
    write_vector(line, ",\"torque\":", joint->torque);
    json_raw(line, "}");
}
