#include "base/array.h"
#include "base/error.h"
#include "base/map.h"
#include "base/pose.h"
#include "base/random.h"
#include "support/test.h"

static void map_agrees_with_a_plain_table(void** state) {
    enum { KEYS = 300 };
    uint64_t table[KEYS] = {0};
    hash_map map = {0};
    random_stream stream = {1};
    for (uint64_t step = 1; step < 20000; step++) {
        const uint64_t key = random_next(&stream) % KEYS;
        table[key] = random_next(&stream) % 2 ? step : 0;
        if (table[key]) {
            assert_true(map_put(NULL, &map, key, step));
        } else {
            map_remove(&map, key);
        }
        const uint64_t probe = random_next(&stream) % KEYS;
        const uint64_t* const found = map_find(&map, probe);
        assert_int_equal(found ? *found : 0, table[probe]);
    }
    map_free(NULL, &map);
}

static void array_keeps_its_items_as_it_grows(void** state) {
    ARRAY(uint32_t) numbers = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        assert_true(ARRAY_PUSH(NULL, numbers, i * i));
    }
    assert_false(ARRAY_RESERVE(NULL, numbers, SIZE_MAX));
    for (uint32_t i = 0; i < numbers.count; i++) {
        assert_int_equal(numbers.items[i], i * i);
    }
    ARRAY_FREE(NULL, numbers);
}

static void a_message_can_quote_the_one_before(void** state) {
    error_set(GPN_ERROR_FILE, "too short");
    assert_int_equal(error_set(GPN_ERROR_FILE, "a.glb: %s", error_message()), GPN_ERROR_FILE);
    assert_string_equal(error_message(), "a.glb: too short");
}

static void a_quarter_turn_about_y_takes_z_to_x(void** state) {
    const pose turned = {vec3_of(1, 2, 3),
                         quat_turned(glms_quat_identity(), vec3_of(0, GLM_PI_2f, 0))};
    assert_below(glms_vec3_distance(pose_apply(turned, vec3_of(0, 0, 1)), vec3_of(2, 2, 3)), 1e-6);
    assert_near(quat_turn_between(glms_quat_identity(), turned.rotation).y, GLM_PI_2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_agrees_with_a_plain_table),
        cmocka_unit_test(array_keeps_its_items_as_it_grows),
        cmocka_unit_test(a_message_can_quote_the_one_before),
        cmocka_unit_test(a_quarter_turn_about_y_takes_z_to_x),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
