// The readers of a scene file's top-level keys. Each adds to the reader's scene.
#ifndef IO_SCENE_READ_H
#define IO_SCENE_READ_H

#include "io/scene/fields.h"

// Ranges that several keys share, in metres, seconds and metres or radians a second.
#define POSITION_RANGE .min = -5e4, .max = 5e4
#define SPEED_RANGE .min = -1e4, .max = 1e4
#define TIME_RANGE .min = 0, .max = 1e9

field_reader read_bodies;
field_reader read_ragdolls;
field_reader read_joints;
field_reader read_hand; // Its target is one of the scene's lists of keys.
field_reader read_actions;

#endif
