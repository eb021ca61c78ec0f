// The avatar object behind gpn_avatar.
#ifndef RIG_AVATAR_H
#define RIG_AVATAR_H

#include <grapnel/types.h>

// `def` holds checked values.
gpn_result avatar_create(const gpn_avatar_def* def, const gpn_avatar** avatar);

void avatar_retain(const gpn_avatar* avatar);
void avatar_release(const gpn_avatar* avatar);
const gpn_avatar_info* avatar_info(const gpn_avatar* avatar);

const char* role_name(gpn_role role);

#endif
