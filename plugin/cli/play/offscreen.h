// The offscreen mode: runs the world at full speed, and tells what happens in it.
#ifndef CLI_PLAY_OFFSCREEN_H
#define CLI_PLAY_OFFSCREEN_H

#include "cli/play/play.h"

// With no end time, plays the scene's script and a little more.
gpn_result offscreen_run(play_state* play);

#endif
