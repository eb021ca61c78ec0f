#include "render/display.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 600 };

static pid_t server;

int display_start(void** state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const char* const folder = scratch_path("");
    server = fork();
    assert_true(server >= 0);
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execlp("Xvfb", "Xvfb", "-displayfd", scratch_format("%d", ends[1]), "-screen", "0",
               scratch_format("%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT), "-fbdir", folder,
               "-nolisten", "tcp", "-noreset", "-nocursor", (char*)NULL);
        _exit(1);
    }
    close(ends[1]);
    char number[16] = {0};
    FILE* const answer = fdopen(ends[0], "r");
    if (!answer || !fgets(number, sizeof number, answer)) {
        fail_msg("Xvfb did not start; install xvfb");
        return 1;
    }
    fclose(answer);
    unsetenv("WAYLAND_DISPLAY");
    return setenv("DISPLAY", scratch_format(":%ld", strtol(number, NULL, 10)), 1);
}

int display_stop(void** state) {
    (void)state;
    if (server > 0) {
        kill(server, SIGTERM);
        waitpid(server, NULL, 0);
    }
    return 0;
}

// The server keeps its screen in a file, which ends with the pixels: blue, green, red and unused.
render_photo display_capture(uint32_t width, uint32_t height) {
    static uint8_t screen[SCREEN_HEIGHT][SCREEN_WIDTH][4];
    FILE* const file = fopen(scratch_path("Xvfb_screen0"), "rb");
    assert_true(file && fseek(file, -(long)sizeof screen, SEEK_END) == 0 &&
                fread(screen, sizeof screen, 1, file) == 1 && fclose(file) == 0);
    const render_photo photo = {width, height, malloc((size_t)3 * width * height)};
    for (size_t i = 0; photo.pixels && i < (size_t)3 * width * height; i++) {
        photo.pixels[i] = screen[i / 3 / width][i / 3 % width][2 - i % 3];
    }
    return photo;
}
