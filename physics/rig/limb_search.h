// Finds pairs of branches in a skeleton that could be arms, or legs.
#ifndef RIG_LIMB_SEARCH_H
#define RIG_LIMB_SEARCH_H

#include "rig/figure.h"

enum { MOST_LIMB_PAIRS = 12 };

typedef enum limb_kind { LIMB_ARM, LIMB_LEG } limb_kind;

typedef struct limb_pair {
    int32_t bones[2][3]; // For each side, in no order: the upper part, the lower part, the end.
    float cost;          // Lower for human proportions and for more skin.
} limb_pair;

// Writes the likeliest pairs, best first, and returns their number.
uint32_t find_limb_pairs(const figure* body, limb_kind kind, limb_pair pairs[MOST_LIMB_PAIRS]);

// The squared logarithm of value / expected, kept finite.
float ratio_cost(float value, float expected);

#endif
