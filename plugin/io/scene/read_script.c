// The `hands` and `actions` of a scene file.
#include "io/scene/read.h"
#include "io/scene/scene.h"

#include <stdlib.h>

#define KEY(member) .offset = offsetof(gpn_hand_input, member)
#define ACTION(member) .offset = offsetof(scene_action, member)

static const field KEY_FIELDS[] = {
    {"t", read_double, KEY(time), TIME_RANGE},
    {"position", read_vector, KEY(pose.position), POSITION_RANGE},
    {"rotation", read_rotation, KEY(pose.rotation)},
    {"grip", read_float, KEY(grip), .max = 1},
    {"tracked", read_bool, KEY(tracked)},
    {0},
};

static gpn_result read_key(reader* in, const cJSON* entry, void* target) {
    const gpn_side side = (gpn_side)((scene_list*)target - in->scene->keys);
    gpn_hand_input* const key = scene_add_key(in->scene, side);
    if (!key) {
        return GPN_ERROR_MEMORY;
    }
    const double previous_time = key->time;
    const gpn_result result = read_fields(in, entry, KEY_FIELDS, key);
    if (result == GPN_OK && key->time < previous_time) {
        return document_fail(&in->source, member_of(entry, "t"),
                             "keys must be in order of time, but %g follows %g", key->time,
                             previous_time);
    }
    return result;
}

gpn_result read_hand(reader* in, const cJSON* value, const field* row, void* target) {
    (void)row;
    return read_each(in, value, target, read_key);
}

const char* const ACTION_VERBS[] = {"impulse", "disable", "enable", "slice", "walk", NULL};

static const field ACTION_FIELDS[] = {
    {"t", read_double, ACTION(time), TIME_RANGE},
    {"do", read_choice, ACTION(verb), .choices = ACTION_VERBS, .required = true},
    {"target", read_text, ACTION(target), .required = true},
    {"impulse", read_vector, ACTION(impulse), .min = -1e9, .max = 1e9},
    {"point", read_vector, ACTION(point), POSITION_RANGE},
    {"normal", read_direction, ACTION(normal)},
    {"velocity", read_vector, ACTION(velocity), SPEED_RANGE},
    {0},
};

// The keys that only some verbs take, with one bit for each of those.
static const struct {
    const char* key;
    uint32_t verbs;
} VERB_KEYS[] = {
    {"impulse", 1U << ACTION_IMPULSE},
    {"point", 1U << ACTION_IMPULSE | 1U << ACTION_SLICE},
    {"normal", 1U << ACTION_SLICE},
    {"velocity", 1U << ACTION_WALK},
};

static gpn_result check_action(reader* in, const cJSON* entry, action_verb verb) {
    if (verb == ACTION_WALK) {
        return document_fail(&in->source, member_of(entry, "do"),
                             "\"walk\" is not supported by this version of Grapnel");
    }
    for (size_t index = 0; index < sizeof VERB_KEYS / sizeof VERB_KEYS[0]; index++) {
        const cJSON* const value = member_of(entry, VERB_KEYS[index].key);
        if (value && !(VERB_KEYS[index].verbs >> verb & 1)) {
            return document_fail(&in->source, value, "this key does not go with \"%s\"",
                                 ACTION_VERBS[verb]);
        }
    }
    return GPN_OK;
}

static gpn_result read_action(reader* in, const cJSON* entry, void* target) {
    scene_list* const actions = target;
    scene_action* const action = scene_append(in->scene, actions, sizeof *action);
    if (!action) {
        return GPN_ERROR_MEMORY;
    }
    action->index = actions->count - 1;
    action->normal = (gpn_vec3){1.0F, 0.0F, 0.0F};
    const gpn_result result = read_fields(in, entry, ACTION_FIELDS, action);
    if (result != GPN_OK) {
        return result;
    }
    action->has_point = member_of(entry, "point") != NULL;
    return check_action(in, entry, action->verb);
}

static int compare_actions(const void* first, const void* second) {
    const scene_action* const a = *(void* const*)first;
    const scene_action* const b = *(void* const*)second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

gpn_result read_actions(reader* in, const cJSON* value, const field* row, void* target) {
    (void)row, (void)target;
    scene_list* const actions = &in->scene->actions;
    const gpn_result result = read_each(in, value, actions, read_action);
    if (actions->count > 0) {
        qsort(actions->entries, actions->count, sizeof *actions->entries, compare_actions);
    }
    return result;
}
