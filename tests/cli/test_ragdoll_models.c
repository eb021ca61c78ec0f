#include "cli/ragdoll_checks.h"
#include "support/test.h"

static void holds_together_in_a_drop_and_sleeps(void** state) {
    check_ragdoll_drop(test_model_path(*state));
}

static void holds_together_when_shaken(void** state) {
    check_ragdoll_shaken(test_model_path(*state));
}

static void its_wrist_follows_the_hand(void** state) {
    check_ragdoll_follows(test_model_path(*state));
}

int main(void) {
    char* const avatars[] = {"avatars/mannequiny.glb", "avatars/unreal_female.glb",
                             "avatars/rigify_mannequin.gltf", "avatars/cool_loops.vrm"};
    int failures = 0;
    for (size_t index = 0; index < sizeof avatars / sizeof avatars[0]; index++) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(holds_together_in_a_drop_and_sleeps, avatars[index]),
            cmocka_unit_test_prestate(holds_together_when_shaken, avatars[index]),
            cmocka_unit_test_prestate(its_wrist_follows_the_hand, avatars[index]),
        };
        failures += cmocka_run_group_tests_name(avatars[index], tests, NULL, NULL);
    }
    return failures;
}
