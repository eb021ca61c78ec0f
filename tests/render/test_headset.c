// The mirror and the screenshot of `grapnel play --vr`, in the simulated headset.
#include "render/display.h"
#include "render/picture.h"
#include "render/sitting.h"

#include <X11/Xlib.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const char* ball_scene(void) {
    return scratch_json("ball.json",
                        "{'version': 1, 'bodies': [{'name': 'ball', 'shape': {'sphere': 0.1},"
                        " 'motion': 'static', 'position': [0, 1.6, -0.7], 'color': '#00e000'}]}");
}

// Sends what a window manager sends for a click on the close button, and waits for the effect.
static void ask_to_close(void) {
    const Window window = strtoul(xdotool("search", "--name", "^Grapnel$").output, NULL, 10);
    Display* const display = XOpenDisplay(NULL);
    assert_non_null(display);
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, window, False, NoEventMask, &event);
    XSync(display, False);
    sitting_wait(0.1);
    XWindowAttributes attributes;
    assert_true(XGetWindowAttributes(display, window, &attributes));
    assert_int_equal(attributes.map_state, IsUnmapped);
    XCloseDisplay(display);
}

// The ball is straight ahead and near, so the left eye sees it further to the right.
static void expect_both_eyes_in_the_screenshot(void) {
    const render_photo both = picture_load(scratch_path("sitting.png"));
    patch balls[2];
    for (uint32_t eye = 0; eye < 2; eye++) {
        const render_photo half = picture_half(&both, eye);
        balls[eye] = picture_find(&half, HUE_GREEN);
        assert_below(glms_vec2_distance(balls[eye].middle, (vec2s){{0.5F, 0.5F}}), 0.1);
        free(half.pixels);
    }
    assert_above(balls[0].middle.x, balls[1].middle.x + 0.02);
    free(both.pixels);
}

static void test_vr_goes_on_when_the_mirror_is_resized_and_closed(void** state) {
    (void)state;
    sitting_start(ball_scene(), "--vr", "--size", "160x120");
    xdotool_on_window("windowsize", "90", "200");
    sitting_wait(0.1);
    ask_to_close();
    sitting_wait(0.2);
    assert_null(strstr(expect_status(sitting_end(SIGINT), 0).errors, "grapnel:"));
    expect_both_eyes_in_the_screenshot();
}

static void test_vr_needs_no_display(void** state) {
    (void)state;
    unsetenv("DISPLAY");
    sitting_start(ball_scene());
    sitting_wait(0.1);
    const program_run run = expect_status(sitting_end(SIGTERM), 0);
    assert_contains(run.output, "without a mirror");
    expect_both_eyes_in_the_screenshot();
}

int main(int argc, char** argv) {
    (void)argc;
    if (!getenv("GRAPNEL_MONADO_PID")) {
        setenv("XRT_COMPOSITOR_SCALE_PERCENTAGE", "20", 1);
        execl(GRAPNEL_SOURCE_DIR "/scripts/simulated-headset.sh", "simulated-headset.sh", argv[0],
              (char*)NULL);
        return EXIT_FAILURE;
    }
    setenv("GRAPNEL_VALIDATE", "1", 1);
    setenv("LSAN_OPTIONS", "suppressions='" GRAPNEL_SOURCE_DIR "/tests/xr/leaks.supp'", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(test_vr_goes_on_when_the_mirror_is_resized_and_closed,
                                  sitting_abandon),
        cmocka_unit_test_teardown(test_vr_needs_no_display, sitting_abandon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
