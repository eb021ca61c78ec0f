// A trace, read back as an outside program would. Whatever is missing from it fails the test.
#ifndef TESTS_CLI_TRACE_FILE_H
#define TESTS_CLI_TRACE_FILE_H

#include "base/pose.h"

#include <cJSON.h>

typedef struct trace_file {
    cJSON** ticks; // One for each line.
    uint32_t count;
} trace_file;

typedef struct trace_body {
    pose pose;
    vec3s velocity;
    vec3s angular_velocity;
    float mass;
    bool asleep;
    const char* parent; // Null if it has none.
} trace_body;

trace_file trace_file_read(const char* path);
void trace_file_free(trace_file* trace);

// Runs `grapnel simulate`, which must succeed with no warning, and reads its trace.
trace_file trace_file_simulate(const char* scene_path, double seconds);

// A path is keys and indices with dots between them, such as "load.force.1".
const cJSON* value_of(const cJSON* object, const char* path);
double number_of(const cJSON* object, const char* path);
const char* text_of(const cJSON* object, const char* path);

// An object with one member for each body.
const cJSON* trace_bodies(const trace_file* trace, uint32_t line);
bool trace_has_body(const trace_file* trace, uint32_t line, const char* name);
trace_body trace_get_body(const trace_file* trace, uint32_t line, const char* name);

vec3s trace_position(const trace_file* trace, uint32_t line, const char* name);

bool trace_has_joint(const trace_file* trace, uint32_t line, const char* name);
// A path that begins with a joint's name, such as "hinge.position".
double trace_joint(const trace_file* trace, uint32_t line, const char* path);

typedef struct trace_extremes {
    double low;
    double high;
    double period; // Between upward crossings of the middle, or NaN with fewer than two.
} trace_extremes;

// Of a joint's value, over the whole trace.
trace_extremes trace_follow_joint(const trace_file* trace, const char* path);

// The first event of a type on or after `*line`, which it sets, or null. A null `body` is any.
const cJSON* trace_find_event(const trace_file* trace, const char* type, const char* body,
                              uint32_t* line);
bool trace_has_event(const trace_file* trace, const char* type, const char* body);

// The furthest that any body strays, in its parent's frame, from its place on the first line.
float trace_worst_joint_gap(const trace_file* trace);

#endif
