// Questions about a triangle mesh, asked and answered in its own frame.
#ifndef DYNAMICS_COLLISION_MESH_QUERY_H
#define DYNAMICS_COLLISION_MESH_QUERY_H

#include "dynamics/collision/convex.h"
#include "dynamics/collision/query.h"
#include "dynamics/collision/triangle_tree.h"

// Always false for an open mesh.
bool tree_contains(const triangle_tree* tree, vec3s point);

bool tree_cast_ray(const triangle_tree* tree, vec3s from, vec3s to, ray_hit* hit);

bool tree_sweep(const triangle_tree* tree, const convex* solid, vec3s travel, ray_hit* hit);

// Infinitely far for a mesh without triangles.
vec3s tree_nearest_point(const triangle_tree* tree, vec3s point);

bool tree_within(const triangle_tree* tree, const convex* solid, float distance);

#endif
