#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_SKIPPED = 77 };

void test_between(double value, double low, double high, const char* text, const char* file,
                  int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", text, value, low, high);
        _fail(file, line);
    }
}

const char* test_model_path(const char* relative_path) {
    static char path[4096];
    const char* const folder = getenv("GRAPNEL_MODELS");
    if (!folder || access(folder, R_OK) != 0) {
        puts("Skipped: GRAPNEL_MODELS does not name a folder of models.");
        exit(EXIT_SKIPPED);
    }
    snprintf(path, sizeof path, "%s/%s", folder, relative_path);
    return path;
}

bool test_full_tier(void) {
    const char* const value = getenv("GRAPNEL_FULL");
    return value && value[0] == '1';
}
