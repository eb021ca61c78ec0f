// Contact points from the facets that two solids turn towards each other.
#ifndef DYNAMICS_COLLISION_CLIP_H
#define DYNAMICS_COLLISION_CLIP_H

#include "dynamics/collision/distance.h"
#include "dynamics/collision/patch.h"

// Adds the corners of the region where the two overlap, when seen along the patch's normal.
void clip_solids(const convex* a, const convex* b, contact_patch* patch);

// Starts the patch and fills it, with at least the nearest point if that is within reach.
void clip_around(const convex* a, const convex* b, const proximity* nearest, approach motion,
                 contact_patch* patch);

// Adds the corners of `b` over the plane with the patch's normal that is `height` from the origin.
void clip_to_plane(const convex* b, float height, contact_patch* patch);

#endif
