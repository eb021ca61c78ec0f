// `grapnel play`, from its files to its exit.
#ifndef CLI_PLAY_RUN_H
#define CLI_PLAY_RUN_H

#include <grapnel/types.h>

#include <stdbool.h>

typedef struct play_options {
    const char* const* files; // At most one scene, ending in .json, and any number of models.
    uint32_t file_count;
    bool vr; // At most one of these two.
    bool desktop;
    double seconds;         // Of world time. Infinity if not given.
    const char* trace;      // Or null.
    const char* screenshot; // Or null.
} play_options;

// On failure, the caller prints the message.
gpn_result play_run(const play_options* options);

#endif
