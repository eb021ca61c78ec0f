// The table, and the chair with the mannequin in it.
#include "io/playground/builder.h"
#include "io/playground/playground.h"
#include "io/playground/textures.h"
#include "io/scene/look.h"

#include <grapnel/world.h>

enum { WOOD = 0x7A4E2C, CLOTH = 0x3C6478 };

typedef struct block {
    const char* name;
    gpn_vec3 center;
    gpn_vec3 size;
    float pitch; // In degrees.
    uint32_t color;
} block;

// The top is thick, and its apron solid, so that nothing thrown or swung passes through.
static const block TABLE[] = {
    {"table", {0, TABLE_HEIGHT - 0.025F, 0}, {1.3F, 0.05F, 0.72F}, 0, WOOD},
    {"table-apron", {0, TABLE_HEIGHT - 0.095F, 0}, {1.16F, 0.09F, 0.58F}, 0, WOOD},
    {"table-leg-1", {-0.56F, 0.375F, 0.27F}, {0.07F, 0.75F, 0.07F}, 0, WOOD},
    {"table-leg-2", {0.56F, 0.375F, 0.27F}, {0.07F, 0.75F, 0.07F}, 0, WOOD},
    {"table-leg-3", {-0.56F, 0.375F, -0.27F}, {0.07F, 0.75F, 0.07F}, 0, WOOD},
    {"table-leg-4", {0.56F, 0.375F, -0.27F}, {0.07F, 0.75F, 0.07F}, 0, WOOD},
};

// The seat and the back lean, so that a limp body stays in it.
static const block CHAIR[] = {
    {"chair", {0, 0.38F, 0}, {0.54F, 0.09F, 0.54F}, -12, CLOTH},
    {"chair-back", {0, 0.76F, -0.47F}, {0.54F, 0.92F, 0.09F}, -28, CLOTH},
    {"chair-arm-1", {-0.31F, 0.62F, -0.08F}, {0.09F, 0.04F, 0.74F}, 0, WOOD},
    {"chair-arm-2", {0.31F, 0.62F, -0.08F}, {0.09F, 0.04F, 0.74F}, 0, WOOD},
    {"chair-leg-1", {-0.295F, 0.3F, 0.22F}, {0.05F, 0.6F, 0.05F}, 0, WOOD},
    {"chair-leg-2", {0.295F, 0.3F, 0.22F}, {0.05F, 0.6F, 0.05F}, 0, WOOD},
    {"chair-leg-3", {-0.295F, 0.3F, -0.37F}, {0.05F, 0.6F, 0.05F}, 0, WOOD},
    {"chair-leg-4", {0.295F, 0.3F, -0.37F}, {0.05F, 0.6F, 0.05F}, 0, WOOD},
};

scene_item* playground_add_block(gpn_scene* scene, const char* name, gpn_pose pose, gpn_vec3 size,
                                 gpn_material material) {
    scene_item* const item = scene_add_body(scene);
    if (item) {
        item->name = name;
        item->material = material;
        item->body.motion = GPN_MOTION_STATIC;
        item->body.shape = gpn_shape_box(size.x, size.y, size.z);
        item->body.pose = pose;
    }
    return item;
}

// Gives the first block's item, or null when memory runs out.
static scene_item* add_blocks(gpn_scene* scene, gpn_pose place, const block* blocks,
                              uint32_t count) {
    const uint32_t first = scene->items.count;
    for (const block* part = blocks; part < blocks + count; part++) {
        const gpn_pose pose = {part->center, rotation_from_degrees(0, part->pitch, 0)};
        scene_item* const item = playground_add_block(scene, part->name, pose_in_world(place, pose),
                                                      part->size, material_of(part->color, 0.7F));
        if (!item) {
            return NULL;
        }
        item->body.friction = part->color == CLOTH ? 1.5F : item->body.friction;
    }
    return scene->items.entries[first];
}

gpn_result playground_add_table(gpn_scene* scene, gpn_pose place) {
    scene_item* const top = add_blocks(scene, place, TABLE, COUNT_OF(TABLE));
    if (!top) {
        return GPN_ERROR_MEMORY;
    }
    builder parts = {0};
    builder_add_box(&parts, glms_vec3_zero(), vector_in(top->body.shape.size));
    const gpn_result result = builder_finish(&parts, scene, &top->body.mesh);
    return result == GPN_OK
               ? paint_material(scene, paint_table_top, IMAGE_SIZE, 0.55F, &top->material)
               : result;
}

gpn_result playground_add_seated_mannequin(gpn_scene* scene, gpn_pose place) {
    scene_item* const item =
        add_blocks(scene, place, CHAIR, COUNT_OF(CHAIR)) ? scene_add_ragdoll(scene) : NULL;
    if (!item) {
        return GPN_ERROR_MEMORY;
    }
    // Straight, from the front of the seat to the top of the back.
    const gpn_pose reclined = {{0, 0.27F, 0.68F}, rotation_from_degrees(0, -50, 0)};
    item->name = "mannequin";
    item->ragdoll.pose = pose_in_world(place, reclined);
    return scene_get_mannequin(scene, &item->ragdoll.avatar);
}
