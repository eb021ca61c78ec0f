// Articulations: the trees that joints make of bodies. A held body is one even without joints.
#ifndef DYNAMICS_TREE_H
#define DYNAMICS_TREE_H

#include "dynamics/world.h"

// Older joints enter the trees first. One that would close a loop, through other bodies or through
// the fixed world, is left with `in_tree` false.
bool trees_rebuild(dynamics* world);

#endif
