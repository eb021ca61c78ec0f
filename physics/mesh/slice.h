#ifndef MESH_SLICE_H
#define MESH_SLICE_H

#include <grapnel/types.h>

// Cuts a closed mesh by a plane with a unit normal. An empty side gives null.
gpn_result mesh_slice(const gpn_mesh* mesh, gpn_plane plane, const gpn_mesh** front,
                      const gpn_mesh** back);

#endif
