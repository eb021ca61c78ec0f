#ifndef MESH_SLICE_H
#define MESH_SLICE_H

#include <grapnel/types.h>

// Cuts a closed mesh by a plane whose normal is not zero. An empty side gives null, and the other
// side then gives the mesh itself, retained. A piece may have no volume, like the tip of a leaf.
gpn_result mesh_slice(const gpn_mesh* mesh, gpn_plane plane, const gpn_mesh** front,
                      const gpn_mesh** back);

#endif
