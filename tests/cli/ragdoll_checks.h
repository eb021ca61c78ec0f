// What a ragdoll must do on both solvers, measured from the traces of `grapnel simulate` alone.
#ifndef TESTS_CLI_RAGDOLL_CHECKS_H
#define TESTS_CLI_RAGDOLL_CHECKS_H

// `model` is a file, or null for the mannequin. Each prints its figures.
void check_ragdoll_drop(const char* model);
void check_ragdoll_shaken(const char* model);
void check_ragdoll_follows(const char* model);

#endif
