#ifndef BASE_MASS_PROPERTIES_H
#define BASE_MASS_PROPERTIES_H

#include "base/pose.h"

// In the frame of the mesh or body described.
typedef struct mass_properties {
    float mass;
    vec3s center;
    mat3s inertia; // About the centre.
} mass_properties;

#endif
