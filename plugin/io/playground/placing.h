// Where and how to put something down.
#ifndef IO_PLAYGROUND_PLACING_H
#define IO_PLAYGROUND_PLACING_H

#include "io/scene/scene.h"

// The floor that a ragdoll needs around its hips.
float ragdoll_radius(float height);

// The centre of the nearest free circle of floor in front of a player at the origin.
vec3s find_free_place(const gpn_scene* scene, float radius);

// No rotation if the mesh can stand as it is. Else the quarter or half turn on which it stands
// best, which also rights most files that were made with Z up.
gpn_quat find_steady_rotation(const gpn_mesh_info* mesh);

#endif
