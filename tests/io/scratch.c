#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for nftw.

#include "io/scratch.h"

#include "support/test.h"

#include <ftw.h>
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct block {
    struct block* next;
    char text[];
} block;

static block* blocks;
static char folder[4096];

static char* keep(size_t size) {
    block* const made = calloc(1, sizeof *made + size + 1);
    if (!made) {
        abort();
    }
    made->next = blocks;
    blocks = made;
    return made->text;
}

__attribute__((format(printf, 1, 0))) static char* keep_formatted(const char* format,
                                                                  va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    char* const text = keep(length);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

const char* scratch_format(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char* const text = keep_formatted(format, arguments);
    va_end(arguments);
    return text;
}

static int remove_entry(const char* path, const struct stat* status, int type, struct FTW* place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char* scratch_path(const char* name) {
    if (!folder[0]) {
        const char* const parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/grapnel-test-XXXXXX", parent ? parent : "/tmp");
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
    }
    return scratch_format("%s/%s", folder, name);
}

const char* scratch_write(const char* name, const void* bytes, size_t size) {
    const char* const path = scratch_path(name);
    FILE* const stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
    return path;
}

const char* scratch_json(const char* name, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char* const text = keep_formatted(format, arguments);
    va_end(arguments);
    for (char* quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return scratch_write(name, text, strlen(text));
}

const char* scratch_read(const char* path, size_t* size) {
    struct stat status = {0};
    if (stat(path, &status) != 0) {
        fail_msg("%s was not written", path);
    }
    FILE* const stream = fopen(path, "rb");
    assert_non_null(stream);
    char* const text = keep((size_t)status.st_size);
    const size_t count = fread(text, 1, (size_t)status.st_size, stream);
    fclose(stream);
    if (size) {
        *size = count;
    }
    return text;
}

bool path_exists(const char* path) {
    return access(path, F_OK) == 0;
}

bool scratch_use_decimal_commas(void) {
    const char source[] = "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\n"
                          "END LC_NUMERIC\n";
    const char* const arguments[] = {"localedef",
                                     "--quiet",
                                     "-c",
                                     "-i",
                                     scratch_write("source", source, sizeof source - 1),
                                     scratch_path("decimal-comma-locale"),
                                     NULL};
    pid_t child = 0;
    return posix_spawnp(&child, arguments[0], NULL, NULL, (char* const*)arguments,
                        (char*[]){NULL}) == 0 &&
           waitpid(child, NULL, 0) == child && setenv("LOCPATH", scratch_path("."), 1) == 0 &&
           setlocale(LC_NUMERIC, "decimal-comma-locale");
}
