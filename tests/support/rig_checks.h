// What every fitted ragdoll must satisfy, measured from its public description.
#ifndef SUPPORT_RIG_CHECKS_H
#define SUPPORT_RIG_CHECKS_H

#include "rig/vectors.h"

#include <stdbool.h>

// Whether the limits allow a part to turn by `turn` from rest while its parent stays still.
bool part_allows(const gpn_avatar_part* part, versors turn);

// From a point in avatar space to the surface of a part's capsule at rest; negative inside.
float part_distance(const gpn_avatar_part* part, vec3s point);

// Masses, the floor, room between the legs, and what each joint allows and forbids.
void assert_sound_fit(const gpn_avatar_info* avatar);

vec3s skinned_vertex(const gpn_mesh_arrays* arrays, const gpn_mat4* matrices, uint32_t vertex);

#endif
