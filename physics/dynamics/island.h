// Islands: bodies connected by joints and contacts. They sleep together and are solved together.
#ifndef DYNAMICS_ISLAND_H
#define DYNAMICS_ISLAND_H

#include "dynamics/world.h"

// Fills the world's `awake`, `islands` and `groups`.
bool islands_build(dynamics* world);

// The lowest index in the island.
static inline uint32_t island_root(island* islands, uint32_t index) {
    while (islands[index].parent != index) {
        index = islands[index].parent = islands[islands[index].parent].parent;
    }
    return index;
}

// Gives the root of the two together.
uint32_t island_join(island* islands, uint32_t a, uint32_t b);

#endif
