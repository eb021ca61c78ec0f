#include "cli/both_solvers.h"

#include <stdlib.h>

static bool on_ode;
static trace_file latest;

int run_on_both_solvers(const struct CMUnitTest* tests, uint32_t count) {
    int failures = _cmocka_run_group_tests("articulated", tests, count, NULL, NULL);
    on_ode = true;
    failures += _cmocka_run_group_tests("ode", tests, count, NULL, NULL);
    trace_file_free(&latest);
    return failures;
}

double by_solver(double articulated, double ode) {
    return on_ode ? ode : articulated;
}

static const char* write_over(const char* base, const char* keys) {
    cJSON* const scene = cJSON_Parse(base);
    cJSON* const changes = cJSON_Parse(scratch_read(scratch_json("keys.json", "{%s}", keys), NULL));
    assert_true(scene && changes);
    for (const cJSON* value = changes->child; value; value = value->next) {
        cJSON_DeleteItemFromObject(scene, value->string);
        cJSON_AddItemToObject(scene, value->string, cJSON_Duplicate(value, true));
    }
    cJSON* const world = cJSON_GetObjectItem(scene, "world");
    cJSON_AddStringToObject(world ? world : cJSON_AddObjectToObject(scene, "world"), "solver",
                            on_ode ? "ode" : "articulated");
    char* const text = cJSON_Print(scene);
    const char* const path = scratch_write("scene.json", text, strlen(text));
    free(text);
    cJSON_Delete(changes);
    cJSON_Delete(scene);
    return path;
}

const char* write_scene(const char* keys) {
    return write_over("{\"version\": 1}", keys);
}

const char* write_sample(const char* name, const char* keys) {
    const char* const path = scratch_format("%s/%s.json", GRAPNEL_SAMPLES, name);
    return write_over(scratch_read(path, NULL), keys);
}

static const trace_file* run(const char* path, double seconds) {
    trace_file_free(&latest);
    latest = trace_file_simulate(path, seconds);
    return &latest;
}

const trace_file* run_scene(const char* keys, double seconds) {
    return run(write_scene(keys), seconds);
}

const trace_file* run_sample(const char* name, const char* keys, double seconds) {
    return run(write_sample(name, keys), seconds);
}
