// The `joints` of a scene file.
#include "io/scene/read.h"
#include "io/scene/scene.h"
#include "io/spelling.h"

#include <grapnel/grapnel.h>

#include <string.h>

// A little over pi, so that any rounding of it is accepted.
#define HALF_TURN 3.15

#define JOINT(member) .offset = offsetof(scene_joint, member)
#define LIMIT(member) .offset = offsetof(gpn_joint_limits, member)

static gpn_result fail_unknown_body(reader* in, const cJSON* value, const char* name) {
    const char* const slash = strrchr(name, '/');
    spelling role = {.typed = slash ? slash + 1 : ""};
    for (gpn_role index = 0; index < GPN_ROLE_COUNT; index++) {
        spelling_offer(&role, gpn_role_name(index));
    }
    spelling item = {.typed = name};
    for (uint32_t index = 0; index < in->scene->items.count; index++) {
        spelling_offer(&item, ((const scene_item*)in->scene->items.entries[index])->name);
    }
    const spelling* const search = slash && role.distance > 0 ? &role : &item;
    if (spelling_is_close(search)) {
        return document_fail(&in->source, value, "no body is named \"%s\"; did you mean \"%s\"?",
                             name, search->nearest);
    }
    return document_fail(&in->source, value, "no body is named \"%s\"", name);
}

static gpn_result read_part(reader* in, const cJSON* value, const field* row, void* target) {
    const char* name = "";
    const gpn_result result = read_text(in, value, row, &name);
    if (result != GPN_OK) {
        return result;
    }
    const scene_part part = scene_find_part(in->scene, name);
    if (!part.item) {
        return fail_unknown_body(in, value, name);
    }
    if (part.item->ragdoll.avatar && part.role == GPN_ROLE_COUNT) {
        return document_fail(&in->source, value,
                             "\"%s\" is a ragdoll; name one of its bodies, such as \"%s/hips\"",
                             name, name);
    }
    *(scene_part*)target = part;
    return GPN_OK;
}

static const char* const JOINT_TYPES[] = {"spherical", "revolute", "fixed", NULL};

static const field LIMIT_FIELDS[] = {
    {"twist_min", read_float, LIMIT(twist_min), .min = -HALF_TURN, .max = HALF_TURN},
    {"twist_max", read_float, LIMIT(twist_max), .min = -HALF_TURN, .max = HALF_TURN},
    {"swing_y", read_float, LIMIT(swing_y), .max = HALF_TURN},
    {"swing_z", read_float, LIMIT(swing_z), .max = HALF_TURN},
    {0},
};

static const field JOINT_FIELDS[] = {
    {"name", read_text, JOINT(def.name), .required = true},
    {"type", read_choice, JOINT(def.type), .choices = JOINT_TYPES},
    {"a", read_part, JOINT(a), .required = true},
    {"b", read_part, JOINT(b), .nullable = true},
    {"anchor", read_vector, JOINT(def.anchor), POSITION_RANGE},
    {"axis", read_direction, JOINT(def.axis)},
    {"limits", read_object, JOINT(def.limits), .fields = LIMIT_FIELDS},
    {"collide", read_bool, JOINT(def.collide)},
    {0},
};

static gpn_result check_joint(reader* in, const cJSON* entry, const scene_joint* joint) {
    for (uint32_t index = 0; index + 1 < in->scene->joints.count; index++) {
        const scene_joint* const other = in->scene->joints.entries[index];
        if (strcmp(other->def.name, joint->def.name) == 0) {
            return document_fail(&in->source, member_of(entry, "name"), "duplicate name \"%s\"",
                                 joint->def.name);
        }
    }
    if (joint->a.item == joint->b.item && joint->a.role == joint->b.role) {
        return document_fail(&in->source, member_of(entry, "b"), "this is the same body as \"a\"");
    }
    if (joint->def.limits.twist_min > joint->def.limits.twist_max) {
        return document_fail(&in->source, member_of(entry, "limits"),
                             "\"twist_min\" is above \"twist_max\"");
    }
    return GPN_OK;
}

static gpn_result read_joint(reader* in, const cJSON* entry, void* target) {
    (void)target;
    scene_joint* const joint = scene_append(in->scene, &in->scene->joints, sizeof *joint);
    if (!joint) {
        return GPN_ERROR_MEMORY;
    }
    gpn_joint_def_init(&joint->def, sizeof joint->def);
    const gpn_result result = read_fields(in, entry, JOINT_FIELDS, joint);
    if (result != GPN_OK) {
        return result;
    }
    if (!member_of(entry, "anchor")) {
        joint->def.anchor = part_start_position(joint->a);
    }
    return check_joint(in, entry, joint);
}

gpn_result read_joints(reader* in, const cJSON* value, const field* row, void* target) {
    (void)row;
    return read_each(in, value, target, read_joint);
}
