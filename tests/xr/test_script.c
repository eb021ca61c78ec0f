// scripts/simulated-headset.sh itself.
#include "cli/program.h"

#define run_script(...)                                                                            \
    program_run_other(GRAPNEL_SOURCE_DIR "/scripts/simulated-headset.sh",                          \
                      (const char* const[]){__VA_ARGS__, NULL})

static const char* const take_notes = "ip -brief link show up | cut -d ' ' -f 1 >links;"
                                      "printf %s \"$XDG_RUNTIME_DIR\" >folder;"
                                      "printf /proc/%s/exe \"$GRAPNEL_MONADO_PID\" >service;"
                                      "test -e \"$(cat service)\" || exit;";

static void assert_isolated_and_gone(void) {
    assert_string_equal(scratch_read(scratch_path("links"), NULL), "lo\n");
    assert_false(path_exists(scratch_read(scratch_path("folder"), NULL)));
    assert_false(path_exists(scratch_read(scratch_path("service"), NULL)));
}

static void it_passes_on_arguments_output_and_status(void** state) {
    (void)state;
    const char* const command = scratch_format("%s printf %%s \"$0\"; exit 7", take_notes);
    const program_run run = expect_status(run_script("sh", "-c", command, "two words"), 7);
    assert_string_equal(run.output, "two words");
    assert_isolated_and_gone();
}

static void it_cleans_up_after_a_signal(void** state) {
    (void)state;
    const char* const command = scratch_format("%s kill $PPID; exec sleep 500", take_notes);
    expect_status(run_script("sh", "-c", command), 143);
    assert_isolated_and_gone();
}

static void it_explains_wrong_use(void** state) {
    (void)state;
    assert_contains(expect_status(run_script(NULL), 2).errors, "usage");
    expect_failure(run_script("./missing"), "./missing", "no such command");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_passes_on_arguments_output_and_status),
        cmocka_unit_test(it_cleans_up_after_a_signal),
        cmocka_unit_test(it_explains_wrong_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
