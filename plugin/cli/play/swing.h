// Plans a downward stroke of a held body, with its edge leading.
#ifndef CLI_PLAY_SWING_H
#define CLI_PLAY_SWING_H

#include <cglm/struct.h>
#include <grapnel/types.h>

enum { SWING_KEY_COUNT = 6 };

typedef struct swing_key {
    double seconds; // Since the key before.
    gpn_pose hand;
} swing_key;

// `held` has a mesh: its longest side is taken for the blade, and its thinnest for the flat.
// The stroke passes through `target`, with the blade pointing along the level vector `forward`.
void swing_plan(const gpn_body_state* held, gpn_pose hand, vec3s target, vec3s forward,
                swing_key keys[SWING_KEY_COUNT]);

#endif
