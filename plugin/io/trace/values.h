// The library's values, as traces and answers give them. A `key` comes with its punctuation.
#ifndef IO_TRACE_VALUES_H
#define IO_TRACE_VALUES_H

#include "io/trace/json_line.h"

#include <grapnel/types.h>

// What has no name goes by its id.
void write_name(json_line* line, const char* name, uint64_t id);

void write_vector(json_line* line, const char* key, gpn_vec3 value);
void write_number(json_line* line, const char* key, float value);

// The members `position`, `velocity` and `load`.
void write_joint_values(json_line* line, const gpn_joint_state* joint);

#endif
