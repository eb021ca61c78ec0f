#ifndef MESH_PRIMITIVE_H
#define MESH_PRIMITIVE_H

#include <grapnel/types.h>

// The closed surface of a box, sphere, capsule or cylinder.
gpn_result mesh_create_primitive(gpn_shape shape, const gpn_allocator* allocator,
                                 const gpn_mesh** mesh);

#endif
