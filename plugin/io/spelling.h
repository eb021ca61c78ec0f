// Finds the known word that is nearest to a mistyped one.
#ifndef IO_SPELLING_H
#define IO_SPELLING_H

#include <stdbool.h>
#include <stdint.h>

// Set `typed`, zero the rest, and offer each known word.
typedef struct spelling {
    const char* typed;
    const char* nearest; // Null until a word has been offered.
    uint32_t distance;   // In edits. Swapping two neighbours is one, and case is ignored.
} spelling;

void spelling_offer(spelling* search, const char* known);

// Whether the nearest word is near enough to be what was meant.
bool spelling_is_close(const spelling* search);

#endif
