// Fruit and crates.
#include "io/playground/builder.h"
#include "io/playground/playground.h"
#include "io/playground/textures.h"
#include "io/scene/look.h"

enum { SKIN, STALK, MATERIAL_COUNT, BALL_RINGS = 16 };

typedef struct recipe {
    gpn_shape_type shape;
    float size; // The radius of a fruit, or half a crate's side.
    float mass;
    float angular_drag; // Stands in for rolling resistance.
    painter* paint;
    float roughness;
    uint32_t inside;
} recipe;

static const recipe RECIPES[PROP_KINDS] = {
    [PROP_MELON] = {GPN_SHAPE_SPHERE, MELON_RADIUS, 4.0F, 3, paint_melon_rind, 0.35F, 0xE8404A},
    [PROP_ORANGE] = {GPN_SHAPE_SPHERE, 0.045F, 0.3F, 3, paint_orange_peel, 0.5F, 0xFFB03A},
    [PROP_APPLE] = {GPN_SHAPE_HULL, 0.046F, 0.25F, 3, paint_apple_skin, 0.3F, 0xF6EBC0},
    [PROP_CRATE] = {GPN_SHAPE_BOX, 0.2F, 5.0F, 0, paint_crate_side, 0.8F, 0xE6C896},
};

// For a radius of 1, with a dimple at each end and a stalk.
static const lathe_point APPLE[] = {
    {0, -0.76F, SKIN},     {0.18F, -0.84F, SKIN}, {0.38F, -0.90F, SKIN}, {0.60F, -0.78F, SKIN},
    {0.80F, -0.50F, SKIN}, {0.94F, -0.15F, SKIN}, {1.00F, 0.20F, SKIN},  {0.94F, 0.52F, SKIN},
    {0.76F, 0.78F, SKIN},  {0.50F, 0.90F, SKIN},  {0.24F, 0.84F, SKIN},  {0.05F, 0.68F, STALK},
    {0.04F, 0.90F, STALK}, {0.06F, 1.18F, STALK}, {0, 1.20F, STALK},
};

// What all props of one kind share.
typedef struct pattern {
    const gpn_mesh* mesh;
    gpn_material materials[MATERIAL_COUNT];
    gpn_material inside;
} pattern;

static void add_ball(builder* parts, mat4s placement) {
    lathe_point outline[BALL_RINGS + 1] = {{0, -1, SKIN}, [BALL_RINGS] = {0, 1, SKIN}};
    for (int ring = 1; ring < BALL_RINGS; ring++) {
        const float angle = GLM_PIf * (float)ring / BALL_RINGS;
        outline[ring] = (lathe_point){sinf(angle), -cosf(angle), SKIN};
    }
    builder_add_lathe(parts, (lathe){outline, COUNT_OF(outline), 2 * BALL_RINGS, false}, placement);
}

static gpn_result make_pattern(gpn_scene* scene, prop_kind kind, pattern* made) {
    const recipe* const how = &RECIPES[kind];
    const mat4s sized = glms_scale_make(glms_vec3_broadcast(how->size));
    builder parts = {0};
    if (kind == PROP_CRATE) {
        builder_add_box(&parts, glms_vec3_zero(), glms_vec3_broadcast(2 * how->size));
    } else if (kind == PROP_APPLE) {
        builder_add_lathe(&parts, (lathe){APPLE, COUNT_OF(APPLE), 20, false}, sized);
    } else {
        // A melon lies on its side.
        add_ball(&parts, glms_rotate(sized, kind == PROP_MELON ? GLM_PI_2f : 0, GLMS_ZUP));
    }
    made->materials[STALK] = material_of(0x4A3018, 0.8F);
    made->inside = material_of(how->inside, 0.5F);
    gpn_result result = builder_finish(&parts, scene, &made->mesh);
    if (result == GPN_OK && kind == PROP_MELON) {
        result = paint_material(scene, paint_melon_flesh, CUT_IMAGE_SIZE, 0.4F, &made->inside);
    }
    return result == GPN_OK ? paint_material(scene, how->paint, IMAGE_SIZE, how->roughness,
                                             &made->materials[SKIN])
                            : result;
}

static gpn_result add_prop(gpn_scene* scene, const prop_place* place, const pattern* shared) {
    const recipe* const how = &RECIPES[place->kind];
    scene_item* const item = scene_add_body(scene);
    if (!item) {
        return GPN_ERROR_MEMORY;
    }
    gpn_body_def* const body = &item->body;
    const gpn_result result = scene_scale_mesh(scene, shared->mesh, place->scale, &body->mesh);
    if (result != GPN_OK) {
        return result;
    }
    const float size = how->size * place->scale * (how->shape == GPN_SHAPE_BOX ? 2.0F : 1.0F);
    item->name = place->name;
    item->look = (gpn_look){
        .materials = shared->materials, .material_count = MATERIAL_COUNT, .inside = shared->inside};
    body->shape = (gpn_shape){
        how->shape, {size, size, size}, how->shape == GPN_SHAPE_HULL ? body->mesh : NULL};
    body->pose = (gpn_pose){place->base, rotation_from_degrees(place->yaw, 0, 0)};
    body->pose.position.y -= shape_bounds(body->shape).low.y;
    body->mass = how->mass * powf(place->scale, 3);
    body->angular_drag = how->angular_drag;
    body->sliceable = true;
    return GPN_OK;
}

gpn_result playground_add_props(gpn_scene* scene, const prop_place* places, uint32_t count) {
    pattern* const patterns = scene_allocate(scene, PROP_KINDS * sizeof *patterns);
    gpn_result result = patterns ? GPN_OK : GPN_ERROR_MEMORY;
    for (prop_kind kind = 0; kind < PROP_KINDS && result == GPN_OK; kind++) {
        result = make_pattern(scene, kind, &patterns[kind]);
    }
    for (uint32_t index = 0; index < count && result == GPN_OK; index++) {
        result = add_prop(scene, &places[index], &patterns[places[index].kind]);
    }
    return result;
}
