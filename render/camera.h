// A level camera, for the window and for pictures.
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include "render/draw_list.h"

typedef struct render_camera {
    vec3s position;
    float yaw;         // To the left of -Z.
    float pitch;       // Upwards.
    float half_height; // The tangent of half the vertical field of view.
} render_camera;

render_camera camera_looking_at(vec3s position, vec3s target);

// Looks from the front and from above, as closely as it can with all of the list in view.
render_camera camera_framing(const render_list* list, float aspect);

versors camera_get_rotation(const render_camera* camera);
render_view camera_get_view(const render_camera* camera, float aspect);

// The unit vector through a point of the picture, which runs from (0, 0) at the top left to (1, 1).
vec3s camera_get_ray(const render_camera* camera, float aspect, vec2s point);

#endif
