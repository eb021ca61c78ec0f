// The limits and motors of a joint's axes.
#include "io/scene/joint.h"
#include "io/scene/read.h"

// A little over pi, so that any rounding of it is accepted.
#define ANGLE_RANGE .min = -3.15, .max = 3.15
#define HALF_ANGLE_RANGE .min = 0, .max = 3.15

#define LIMIT(member) .offset = offsetof(gpn_joint_limits, member)
#define MOTOR(member) .offset = offsetof(gpn_motor, member)

static const float DEFAULT_STIFFNESS = 1000.0F;
// Damping over stiffness: about how long a position motor takes to close on its target.
static const float DEFAULT_LAG_SECONDS = 0.1F;

// From [min, max], from an object in which either may be left out, or from "free" or "locked".
static gpn_result read_range(reader* in, const cJSON* value, const field* row, void* target) {
    static const char* const WORDS[] = {"free", "locked", NULL};
    float bounds[2] = {-INFINITY, INFINITY};
    gpn_result result = GPN_OK;
    if (cJSON_IsString(value)) {
        uint32_t locked = 0;
        result = read_choice(in, value, &(field){.choices = WORDS}, &locked);
        if (locked) {
            bounds[0] = bounds[1] = 0.0F;
        }
    } else if (cJSON_IsObject(value)) {
        const field table[] = {
            {"min", read_float, .min = row->min, .max = row->max},
            {"max", read_float, .offset = sizeof(float), .min = row->min, .max = row->max},
            {0},
        };
        result = read_fields(in, value, table, bounds);
    } else {
        result = read_floats(in, value, row, bounds, 2);
    }
    if (result == GPN_OK && bounds[0] > bounds[1]) {
        return document_fail(&in->source, value, "the lower limit is above the upper");
    }
    *(gpn_range*)target = (gpn_range){bounds[0], bounds[1]};
    return result;
}

static const field CONE_FIELDS[] = {
    {"twist_min", read_float, LIMIT(twist_min), ANGLE_RANGE},
    {"twist_max", read_float, LIMIT(twist_max), ANGLE_RANGE},
    {"swing_y", read_float, LIMIT(swing_y), HALF_ANGLE_RANGE},
    {"swing_z", read_float, LIMIT(swing_z), HALF_ANGLE_RANGE},
    {0},
};

gpn_result read_limits(reader* in, const cJSON* value, const field* row, void* target) {
    (void)row;
    gpn_joint_def* const def = target;
    if (def->type == GPN_JOINT_PRISMATIC) {
        return read_range(in, value, &(field){POSITION_RANGE}, &def->travel);
    }
    const bool names_twist = member_of(value, "twist_min") || member_of(value, "twist_max");
    if (def->type == GPN_JOINT_REVOLUTE && !names_twist) {
        gpn_range twist = {0};
        const gpn_result result = read_range(in, value, &(field){ANGLE_RANGE}, &twist);
        def->limits.twist_min = twist.min;
        def->limits.twist_max = twist.max;
        return result;
    }
    const gpn_result result = read_fields(in, value, CONE_FIELDS, &def->limits);
    if (result == GPN_OK && def->limits.twist_min > def->limits.twist_max) {
        return document_fail(&in->source, value, "\"twist_min\" is above \"twist_max\"");
    }
    return result;
}

// Reads an object with a key for each axis into an array with entries of `size` bytes.
static gpn_result read_by_axis(reader* in, const cJSON* value, field_reader* read, size_t size,
                               void* target) {
    field table[GPN_AXIS_COUNT + 1] = {0};
    for (gpn_axis axis = 0; axis < GPN_AXIS_COUNT; axis++) {
        table[axis] = axis < GPN_AXIS_TWIST ? (field){POSITION_RANGE} : (field){ANGLE_RANGE};
        table[axis].key = AXIS_NAMES[axis];
        table[axis].read = read;
        table[axis].offset = axis * size;
    }
    return read_fields(in, value, table, target);
}

gpn_result read_axes(reader* in, const cJSON* value, const field* row, void* target) {
    (void)row;
    return read_by_axis(in, value, read_range, sizeof(gpn_range), target);
}

static const field MOTOR_FIELDS[] = {
    {"target", read_float, MOTOR(target), POSITION_RANGE},
    {"velocity", read_float, MOTOR(target_velocity), SPEED_RANGE},
    {"stiffness", read_float, MOTOR(stiffness), GAIN_RANGE},
    {"damping", read_float, MOTOR(damping), GAIN_RANGE},
    {"max_force", read_float, MOTOR(max_force), .max = 1e12},
    {0},
};

// False is a motor that is off.
static gpn_result read_one_motor(reader* in, const cJSON* value, const field* row, void* target) {
    (void)row;
    gpn_motor* const motor = target;
    if (cJSON_IsFalse(value)) {
        return GPN_OK;
    }
    motor->max_force = INFINITY;
    motor->stiffness = member_of(value, "target") ? DEFAULT_STIFFNESS : 0.0F;
    const gpn_result result = read_fields(in, value, MOTOR_FIELDS, motor);
    if (!member_of(value, "damping")) {
        const bool seeks_position = member_of(value, "target") || member_of(value, "stiffness");
        motor->damping = seeks_position ? DEFAULT_LAG_SECONDS * motor->stiffness : INFINITY;
    }
    return result;
}

gpn_result read_motor(reader* in, const cJSON* value, const field* row, void* target) {
    scene_motors* const motors = target;
    motors->has_shared = true;
    return read_one_motor(in, value, row, &motors->shared);
}

gpn_result read_axis_motors(reader* in, const cJSON* value, const field* row, void* target) {
    (void)row;
    scene_motors* const motors = target;
    for (gpn_axis axis = 0; axis < GPN_AXIS_COUNT; axis++) {
        motors->own_axes |= (uint32_t)(member_of(value, AXIS_NAMES[axis]) != NULL) << axis;
    }
    return read_by_axis(in, value, read_one_motor, sizeof(gpn_motor), motors->own);
}
