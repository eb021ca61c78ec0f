// Reading and writing a whole tree of joints by its coordinates.
#ifndef DYNAMICS_ARTICULATION_H
#define DYNAMICS_ARTICULATION_H

#include "dynamics/joint.h"

// Sorts the joints into trees, if they have changed since the last step. False when memory runs
// out.
bool articulations_update(dynamics* world);
// Whether the joint is in a tree, as of the last update or step.
bool articulation_holds(const joint* self);

// Writes up to `capacity` joints of the tree that holds the body, parents first, and counts them
// all. A disabled tree is listed too. False when memory runs out.
bool articulation_list(rigid_body* body, joint** joints, uint32_t capacity, uint32_t* count);

// Puts joints of that tree at new coordinates, by moving what hangs from them. The root body, or
// the fixed one that it hangs from, stays. Locked axes ignore their values, limited ones are
// clamped, and a joint of another tree is ignored. False when memory runs out.
bool articulation_write(rigid_body* body, joint* const* joints, const joint_coordinates* values,
                        uint32_t count);

#endif
