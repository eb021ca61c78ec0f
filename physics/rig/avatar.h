// The avatar object behind gpn_avatar.
#ifndef RIG_AVATAR_H
#define RIG_AVATAR_H

#include "rig/role.h"

#include <grapnel/types.h>

// `def` holds checked values.
gpn_result avatar_create(const gpn_avatar_def* def, const gpn_avatar** avatar);

// `allocator` may be null.
gpn_result avatar_create_mannequin(const gpn_allocator* allocator, const gpn_avatar** avatar);

void avatar_retain(const gpn_avatar* avatar);
void avatar_release(const gpn_avatar* avatar);
const gpn_avatar_info* avatar_info(const gpn_avatar* avatar);

// Writes a matrix from the mesh to the world for each bone.
void avatar_skin(const gpn_avatar* avatar, const gpn_pose bodies[GPN_ROLE_COUNT], float scale,
                 gpn_mat4* matrices);

#endif
