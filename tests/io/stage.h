// A scene running in a world, through the public interface.
#ifndef TESTS_IO_STAGE_H
#define TESTS_IO_STAGE_H

#include "base/pose.h"
#include "io/scratch.h"
#include "support/test.h"

#include <grapnel/grapnel.h>
#include <grapnel/scene.h>

#include <string.h>

typedef struct test_stage {
    gpn_scene* scene;
    gpn_world* world;
    const gpn_frame* frame; // The latest.
    char warnings[4096];    // One a line.
} test_stage;

// Each begins with a zeroed stage, and leaves it with a scene but no world.
void test_stage_load(test_stage* stage, const char* path);
void test_stage_load_playground(test_stage* stage, bool demonstration);

// Runs until a world time. The first call makes the world.
void test_stage_run(test_stage* stage, double time);

void test_stage_free(test_stage* stage);

// In the latest frame. Fails if there is no such body.
const gpn_body_state* test_stage_body(const test_stage* stage, const char* name);
vec3s test_stage_position(const test_stage* stage, const char* name);

// Plays the playground's demonstration, and checks that the melon was halved by the sword and
// that the mannequin hangs by its wrist.
void test_stage_check_demonstration(test_stage* stage);

#endif
