// An X server of the test's own, with no window manager.
#ifndef TESTS_RENDER_DISPLAY_H
#define TESTS_RENDER_DISPLAY_H

#include "cli/program.h"
#include "render/photo.h"

// A group's setup and teardown. The first sets DISPLAY.
int display_start(void** state);
int display_stop(void** state);

// The screen's top left corner, where a new window appears.
render_photo display_capture(uint32_t width, uint32_t height);

// Runs xdotool, which must succeed.
#define xdotool(...)                                                                               \
    expect_status(program_run_other("xdotool", (const char* const[]){__VA_ARGS__, NULL}), 0)

#define xdotool_on_window(...) xdotool("search", "--name", "^Grapnel$", __VA_ARGS__)

#endif
