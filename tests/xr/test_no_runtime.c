// A machine with no OpenXR runtime, or with a broken one.
#include "cli/program.h"

#include <stdlib.h>

static int hide_runtimes(void** state) {
    (void)state;
    unsetenv("XR_LOADER_DEBUG");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    return setenv("XR_RUNTIME_JSON", scratch_path("missing.json"), 1);
}

static void a_broken_manifest_is_one_message_that_names_it(void** state) {
    (void)state;
    const char* const manifests[] = {
        scratch_path("missing.json"),
        scratch_write("empty.json", "", 0),
        scratch_json("cut.json", "{'file_format_version': '1.0.0', 'runt"),
        scratch_json("uninstalled.json", "{'file_format_version': '1.0.0', 'runtime': "
                                         "{'library_path': './missing.so'}}"),
    };
    for (size_t index = 0; index < sizeof manifests / sizeof manifests[0]; index++) {
        setenv("XR_RUNTIME_JSON", manifests[index], 1);
        const program_run run = run_grapnel("play", "--vr", "--trace", "trace.jsonl");
        expect_failure(run, manifests[index], "no OpenXR runtime");
        assert_string_equal(run.output, "");
        assert_false(path_exists(scratch_path("trace.jsonl")));
    }
}

static void doctor_says_what_is_missing(void** state) {
    (void)state;
    program_run run = expect_status(run_grapnel("doctor"), 0);
    assert_contains(run.output, "no OpenXR runtime");
    assert_contains(run.output, "demonstration offscreen");

    setenv("VK_ICD_FILENAMES", scratch_path("missing.json"), 1);
    setenv("VK_DRIVER_FILES", scratch_path("missing.json"), 1);
    run = expect_status(run_grapnel("doctor"), 0);
    assert_contains(run.output, "GPU      MISSING");
    assert_contains(run.output, "cannot draw");
    expect_status(run_grapnel("doctor", "extra"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_broken_manifest_is_one_message_that_names_it, hide_runtimes),
        cmocka_unit_test_setup(doctor_says_what_is_missing, hide_runtimes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
