// From the world to the eyes' pictures, and to the sun's.
#ifndef RENDER_PROJECTION_H
#define RENDER_PROJECTION_H

#include "render/bindings.h"

enum { SHADOW_MAP_SIZE = 2048 };

picture_uniforms projection_compute(const render_view* views, uint32_t view_count,
                                    const render_list* list);

// False only if no view can see the item.
bool projection_may_see(const picture_uniforms* uniforms, uint32_t view_count,
                        const render_item* item);

#endif
