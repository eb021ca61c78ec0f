// Turns a frame of the world into a list for the renderer.
#ifndef CLI_PLAY_STAGE_H
#define CLI_PLAY_STAGE_H

#include "render/draw_list.h"

typedef struct play_stage play_stage;

// The scene gives the looks, and must outlive the stage.
gpn_result stage_create(const gpn_scene* scene, bool floor, play_stage** stage);

// Accepts null.
void stage_destroy(play_stage* stage);

// Lays out the bodies, ragdolls, hands, ropes and springs of `frame` as they are at a world time.
gpn_result stage_arrange(play_stage* stage, const gpn_frame* frame, double time,
                         gpn_body_id highlighted);

// The latest arrangement. It lasts until the next, and no longer than its frame.
render_list stage_get_list(const play_stage* stage);

#endif
