// The tree of sixteen bodies that every ragdoll shares.
#ifndef RIG_ROLE_H
#define RIG_ROLE_H

#include <grapnel/types.h>

#include <stdbool.h>

// The first role of each limb. Its lower part and its hand or foot follow it.
enum { LIMB_COUNT = 4 };
extern const gpn_role limb_roles[LIMB_COUNT];

// Null for a role that does not exist.
const char* role_name(gpn_role role);

// -1 for the hips.
int32_t role_parent(gpn_role role);

// The same role on the other side; itself on the midline.
gpn_role role_mirror(gpn_role role);

// +1 on the left, -1 on the right and 0 on the midline: the sign of X in avatar space.
float role_side(gpn_role role);

bool role_is_limb_end(gpn_role role);

float role_mass_fraction(gpn_role role);

#endif
