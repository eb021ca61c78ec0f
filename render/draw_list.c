#include "render/draw_list.h"

#include "render/support.h"

#include <grapnel/mesh.h>

void render_item_bounds(const render_item* item, vec3s bounds[2]) {
    if (item->bone_count > 0) {
        bounds[0] = item->bounds[0];
        bounds[1] = item->bounds[1];
        return;
    }
    const gpn_mesh_info* const info = gpn_mesh_get_info(item->mesh);
    vec3s local[2] = {to_vec3s(info->bounds_min), to_vec3s(info->bounds_max)};
    glms_aabb_transform(local, to_matrix(item->pose), bounds);
}
