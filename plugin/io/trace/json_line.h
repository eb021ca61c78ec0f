// One line of JSON under construction. It does not depend on the locale.
#ifndef IO_TRACE_JSON_LINE_H
#define IO_TRACE_JSON_LINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A zeroed one is empty. Free `text`, which has no closing zero.
typedef struct json_line {
    char* text;
    size_t length;
    size_t capacity;
    bool failed; // Memory ran out, and the line is incomplete.
} json_line;

// Punctuation and keys, as they are.
void json_raw(json_line* line, const char* text);

// Quoted and escaped. A byte that is not UTF-8 becomes the replacement character.
void json_string(json_line* line, const char* text);

void json_integer(json_line* line, uint64_t value);

// Each writes digits that read back as the same value, and null for one that is not finite.
void json_float(json_line* line, float value);
void json_double(json_line* line, double value);

void json_floats(json_line* line, const float* values, int count);

#endif
