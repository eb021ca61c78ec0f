#include "io/spelling.h"

#include <string.h>

enum { MAX_LETTERS = 48 };

static bool same_letter(char a, char b) {
    const int lower_a = a >= 'A' && a <= 'Z' ? a - 'A' + 'a' : a;
    const int lower_b = b >= 'A' && b <= 'Z' ? b - 'A' + 'a' : b;
    return lower_a == lower_b;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// The optimal string alignment distance.
static uint32_t edit_distance(const char* a, const char* b) {
    const uint32_t rows = (uint32_t)strnlen(a, MAX_LETTERS);
    const uint32_t columns = (uint32_t)strnlen(b, MAX_LETTERS);
    uint32_t cost[MAX_LETTERS + 1][MAX_LETTERS + 1] = {{0}};
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            if (row == 0 || column == 0) {
                cost[row][column] = row + column;
                continue;
            }
            uint32_t best = least(cost[row - 1][column], cost[row][column - 1]) + 1;
            best = least(best, cost[row - 1][column - 1] + !same_letter(a[row - 1], b[column - 1]));
            if (row > 1 && column > 1 && same_letter(a[row - 1], b[column - 2]) &&
                same_letter(a[row - 2], b[column - 1])) {
                best = least(best, cost[row - 2][column - 2] + 1);
            }
            cost[row][column] = best;
        }
    }
    return cost[rows][columns];
}

void spelling_offer(spelling* search, const char* known) {
    uint32_t distance = edit_distance(search->typed, known);
    // An abbreviation, such as "pos", is many edits from its word.
    if (strlen(search->typed) >= 3 && strstr(known, search->typed)) {
        distance = least(distance, 2);
    }
    if (!search->nearest || distance < search->distance) {
        search->nearest = known;
        search->distance = distance;
    }
}

bool spelling_is_close(const spelling* search) {
    return search->nearest && search->distance <= 1 + strlen(search->nearest) / 3;
}
