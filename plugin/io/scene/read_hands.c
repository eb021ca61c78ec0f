// The `hands` of a scene file.
#include "io/scene/read.h"
#include "io/scene/scene.h"

#define KEY(member) .offset = offsetof(gpn_hand_input, member)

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
