#include "base/array.h"
#include "base/random.h"
#include "io/trace/json_line.h"
#include "support/test.h"

#include <cJSON.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

static json_line line;

// What has been written since the last call.
static const char* take(void) {
    line.text[line.length] = '\0';
    line.length = 0;
    return line.text;
}

static void check_round_trip(float value) {
    json_float(&line, value);
    const char* const text = take();
    cJSON* const parsed = cJSON_ParseWithOpts(text, NULL, true);
    if (strtof(text, NULL) != value || (float)cJSON_GetNumberValue(parsed) != value) {
        fail_msg("%.9g was written as %s", value, text);
    }
    cJSON_Delete(parsed);
}

static void every_float_reads_back_the_same(void** state) {
    (void)state;
    random_stream random = {1};
    for (int round = test_full_tier() ? 30000000 : 300000; round > 0; round--) {
        const uint32_t bits = (uint32_t)random_next(&random);
        float value = 0.0F;
        memcpy(&value, &bits, sizeof value);
        check_round_trip(isfinite(value) ? value : FLT_MAX);
    }
    for (int exponent = -45; exponent <= 38; exponent++) {
        const float power = (float)pow(10.0, exponent);
        check_round_trip(power);
        check_round_trip(nextafterf(power, 0.0F));
        check_round_trip(nextafterf(power, INFINITY));
    }
}

static void plain_numbers_stay_plain(void** state) {
    (void)state;
    json_floats(&line, (const float[]){0.1F, -9.81F, 70, 1200, 0.00025F, -0.0F, 1e-9F, NAN}, 8);
    assert_string_equal(take(), "[0.1,-9.81,70,1200,0.00025,0,1e-9,null]");
    json_double(&line, 0.5);
    assert_string_equal(take(), "0.5");
    json_double(&line, 1.0 / 90.0);
    assert_true(strtod(take(), NULL) == 1.0 / 90.0);
    json_integer(&line, UINT64_MAX);
    assert_string_equal(take(), "18446744073709551615");
}

static void text_is_escaped_and_always_utf8(void** state) {
    (void)state;
    const char* const cases[][2] = {
        {"a\"b\\c\n", "\"a\\\"b\\\\c\\u000a\""},
        {"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x8D\x89", "\"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x8D\x89\""},
        {"caf\xE9", "\"caf\\ufffd\""},
        {"\xE2\x82", "\"\\ufffd\\ufffd\""},
        {"\xED\xA0\x80", "\"\\ufffd\\ufffd\\ufffd\""},
    };
    for (uint32_t index = 0; index < COUNT_OF(cases); index++) {
        json_string(&line, cases[index][0]);
        assert_string_equal(take(), cases[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_float_reads_back_the_same),
        cmocka_unit_test(plain_numbers_stay_plain),
        cmocka_unit_test(text_is_escaped_and_always_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
