// Images made by code.
#ifndef IO_PLAYGROUND_TEXTURES_H
#define IO_PLAYGROUND_TEXTURES_H

#include "io/scene/scene.h"

// The sRGB colour at a place in an image, with everything from 0 to 1.
typedef vec3s painter(float u, float v);

// The first three wrap around a lathe.
painter paint_melon_rind;
painter paint_orange_peel;
painter paint_apple_skin;
painter paint_crate_side;
painter paint_table_top;

// A material with a painted image that the scene owns.
gpn_result paint_material(gpn_scene* scene, painter* paint, float roughness,
                          gpn_material* material);

#endif
