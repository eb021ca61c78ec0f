// The message that goes with a failed result, kept for each thread.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <grapnel/types.h>

#include <stdarg.h>

// Sets the message and returns `result`. The arguments may include error_message().
__attribute__((format(printf, 2, 3))) gpn_result error_set(gpn_result result, const char* format,
                                                           ...);
__attribute__((format(printf, 1, 0))) void error_format(const char* format, va_list arguments);
const char* error_message(void);

static inline gpn_result error_out_of_memory(void) {
    error_set(GPN_ERROR_MEMORY, "out of memory");
    return GPN_ERROR_MEMORY;
}

#endif
