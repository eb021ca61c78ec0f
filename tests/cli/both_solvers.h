// Runs each test once on each solver, through `grapnel simulate`.
#ifndef TESTS_CLI_BOTH_SOLVERS_H
#define TESTS_CLI_BOTH_SOLVERS_H

#include "base/array.h"
#include "cli/program.h"
#include "cli/trace_file.h"

#define WEIGHTLESS "'world': {'gravity': [0, 0, 0], 'floor': false}, "

// The result for `main`.
int run_on_both_solvers(const struct CMUnitTest* tests, uint32_t count);

// Of two tolerances, the one for the solver under test.
double by_solver(double articulated, double ode);

// Each writes a scene for the solver under test. `keys` are top-level members, with single quotes.
const char* write_scene(const char* keys);
// They take the place of the sample's own.
const char* write_sample(const char* name, const char* keys);

// Each gives a trace that lasts until the next.
const trace_file* run_scene(const char* keys, double seconds);
const trace_file* run_sample(const char* name, const char* keys, double seconds);

#endif
