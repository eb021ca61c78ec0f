#include "cli/trace_file.h"

#include "cli/program.h"

#include <stdio.h>
#include <stdlib.h>

trace_file trace_file_read(const char* path) {
    FILE* const stream = fopen(path, "rb");
    if (!stream) {
        fail_msg("%s was not written", path);
    }
    trace_file trace = {0};
    char* line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stream) > 0) {
        cJSON** const grown = realloc(trace.ticks, (trace.count + 1) * sizeof *grown);
        if (!grown) {
            abort();
        }
        trace.ticks = grown;
        trace.ticks[trace.count] = cJSON_ParseWithOpts(line, NULL, true);
        if (!trace.ticks[trace.count++]) {
            fail_msg("%s: line %u is not JSON", path, trace.count);
        }
    }
    free(line);
    fclose(stream);
    return trace;
}

void trace_file_free(trace_file* trace) {
    for (uint32_t line = 0; line < trace->count; line++) {
        cJSON_Delete(trace->ticks[line]);
    }
    free(trace->ticks);
    *trace = (trace_file){0};
}

trace_file trace_file_simulate(const char* scene_path, double seconds) {
    const char* const path = scratch_path("trace.jsonl");
    const program_run run = run_grapnel("simulate", scene_path, "--seconds",
                                        scratch_format("%.17g", seconds), "--trace", path);
    assert_string_equal(expect_status(run, 0).errors, "");
    return trace_file_read(path);
}

static const cJSON* member(const cJSON* object, const char* key) {
    const cJSON* const value = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!value) {
        fail_msg("the trace has no \"%s\"", key);
    }
    return value;
}

const cJSON* value_of(const cJSON* object, const char* path) {
    char key[64];
    const size_t length = strcspn(path, ".");
    snprintf(key, sizeof key, "%.*s", (int)length, path);
    const cJSON* const value = cJSON_IsArray(object)
                                   ? cJSON_GetArrayItem(object, (int)strtol(key, NULL, 10))
                                   : member(object, key);
    assert_non_null(value);
    return path[length] ? value_of(value, path + length + 1) : value;
}

double number_of(const cJSON* object, const char* path) {
    return cJSON_GetNumberValue(value_of(object, path));
}

const char* text_of(const cJSON* object, const char* path) {
    const char* const text = cJSON_GetStringValue(value_of(object, path));
    return text ? text : "(not text)";
}

static void read_floats(const cJSON* array, float* values, int count) {
    assert_int_equal(cJSON_GetArraySize(array), count);
    for (int index = 0; index < count; index++) {
        values[index] = (float)cJSON_GetNumberValue(cJSON_GetArrayItem(array, index));
    }
}

const cJSON* trace_bodies(const trace_file* trace, uint32_t line) {
    assert_true(line < trace->count);
    return member(trace->ticks[line], "bodies");
}

bool trace_has_body(const trace_file* trace, uint32_t line, const char* name) {
    return cJSON_GetObjectItemCaseSensitive(trace_bodies(trace, line), name) != NULL;
}

trace_body trace_get_body(const trace_file* trace, uint32_t line, const char* name) {
    const cJSON* const entry = member(trace_bodies(trace, line), name);
    trace_body body = {
        .mass = (float)cJSON_GetNumberValue(member(entry, "mass")),
        .asleep = cJSON_IsTrue(member(entry, "asleep")),
        .parent = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "parent")),
    };
    read_floats(member(entry, "position"), body.pose.position.raw, 3);
    read_floats(member(entry, "rotation"), body.pose.rotation.raw, 4);
    read_floats(member(entry, "velocity"), body.velocity.raw, 3);
    read_floats(member(entry, "angular_velocity"), body.angular_velocity.raw, 3);
    return body;
}

vec3s trace_position(const trace_file* trace, uint32_t line, const char* name) {
    return trace_get_body(trace, line, name).pose.position;
}

static const cJSON* joints_of(const trace_file* trace, uint32_t line) {
    assert_true(line < trace->count);
    return member(trace->ticks[line], "joints");
}

bool trace_has_joint(const trace_file* trace, uint32_t line, const char* name) {
    return cJSON_GetObjectItemCaseSensitive(joints_of(trace, line), name) != NULL;
}

double trace_joint(const trace_file* trace, uint32_t line, const char* path) {
    return number_of(joints_of(trace, line), path);
}

trace_extremes trace_follow_joint(const trace_file* trace, const char* path) {
    trace_extremes found = {INFINITY, -INFINITY, NAN};
    for (uint32_t line = 0; line < trace->count; line++) {
        const double value = trace_joint(trace, line, path);
        assert_true(isfinite(value));
        found.low = fmin(found.low, value);
        found.high = fmax(found.high, value);
    }
    const double middle = (found.low + found.high) / 2;
    const double tick_seconds = number_of(trace->ticks[1], "t");
    double first = NAN;
    uint32_t cycles = 0;
    for (uint32_t line = 1; line < trace->count; line++) {
        const double before = trace_joint(trace, line - 1, path) - middle;
        const double after = trace_joint(trace, line, path) - middle;
        if (before < 0 && after >= 0) {
            const double time = (line - after / (after - before)) * tick_seconds;
            first = cycles == 0 ? time : first;
            found.period = cycles == 0 ? NAN : (time - first) / cycles;
            cycles++;
        }
    }
    return found;
}

static bool has_text(const cJSON* object, const char* key, const char* expected) {
    const char* const text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text && strcmp(text, expected) == 0;
}

const cJSON* trace_find_event(const trace_file* trace, const char* type, const char* body,
                              uint32_t* line) {
    for (; *line < trace->count; ++*line) {
        const cJSON* const events = member(trace->ticks[*line], "events");
        const cJSON* event = NULL;
        cJSON_ArrayForEach(event, events) {
            if (has_text(event, "type", type) && (!body || has_text(event, "body", body))) {
                return event;
            }
        }
    }
    return NULL;
}

bool trace_has_event(const trace_file* trace, const char* type, const char* body) {
    uint32_t line = 0;
    return trace_find_event(trace, type, body, &line) != NULL;
}

static vec3s place_in_parent(const trace_file* trace, uint32_t line, const char* name) {
    const trace_body child = trace_get_body(trace, line, name);
    return pose_unapply(trace_get_body(trace, line, child.parent).pose, child.pose.position);
}

float trace_worst_joint_gap(const trace_file* trace) {
    float worst = 0.0F;
    const cJSON* const bodies = trace_bodies(trace, 0);
    const cJSON* body = NULL;
    cJSON_ArrayForEach(body, bodies) {
        if (!trace_get_body(trace, 0, body->string).parent) {
            continue;
        }
        const vec3s start = place_in_parent(trace, 0, body->string);
        for (uint32_t line = 1; line < trace->count; line++) {
            const float gap = glms_vec3_distance(place_in_parent(trace, line, body->string), start);
            assert_true(isfinite(gap));
            worst = fmaxf(worst, gap);
        }
    }
    return worst;
}
