#include "cli/ragdoll_checks.h"
#include "support/test.h"

static void the_mannequin_holds_together_in_a_drop_and_sleeps(void** state) {
    (void)state;
    check_ragdoll_drop(NULL);
}

static void the_mannequin_holds_together_when_shaken(void** state) {
    (void)state;
    check_ragdoll_shaken(NULL);
}

static void the_mannequins_wrist_follows_the_hand(void** state) {
    (void)state;
    check_ragdoll_follows(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mannequin_holds_together_in_a_drop_and_sleeps),
        cmocka_unit_test(the_mannequin_holds_together_when_shaken),
        cmocka_unit_test(the_mannequins_wrist_follows_the_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
