#include <grapnel/trace.h>

#include "io/file.h"
#include "io/trace/json_line.h"
#include "io/vector.h"

#include <grapnel/error.h>
#include <grapnel/frame.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char HAND_PREFIX[] = "hands/";

static const char* const EVENT_TYPES[] = {
    [GPN_EVENT_GRAB] = "grab",     [GPN_EVENT_RELEASE] = "release",
    [GPN_EVENT_HIT] = "hit",       [GPN_EVENT_SLICE] = "slice",
    [GPN_EVENT_LOST] = "lost",     [GPN_EVENT_DAMAGE_FAILED] = "damage_failed",
    [GPN_EVENT_HAPTIC] = "haptic",
};

typedef struct known_body {
    gpn_body_id id;
    gpn_hand_id hand;
    char* name;
} known_body;

struct gpn_trace {
    file_writer file;
    json_line line;
    // The bodies of the frame before, since an event may name one that it has removed.
    known_body* known;
    uint32_t known_count;
};

static gpn_result fail_null(const char* function) {
    return gpn_error_set(GPN_ERROR_ARGUMENT, "%s: an argument is null", function);
}

gpn_result gpn_trace_open(const char* path, gpn_trace** trace) {
    if (!path || !trace) {
        return fail_null(__func__);
    }
    *trace = calloc(1, sizeof **trace);
    if (!*trace) {
        return gpn_error_set(GPN_ERROR_MEMORY, "%s: out of memory", path);
    }
    const gpn_result result = file_writer_open(&(*trace)->file, path);
    if (result != GPN_OK) {
        free(*trace);
        *trace = NULL;
    }
    return result;
}

static void forget_bodies(gpn_trace* trace) {
    for (uint32_t index = 0; index < trace->known_count; index++) {
        free(trace->known[index].name);
    }
    free(trace->known);
    trace->known = NULL;
    trace->known_count = 0;
}

static bool remember_bodies(gpn_trace* trace, const gpn_frame* frame) {
    bool same = trace->known_count == frame->body_count;
    for (uint32_t index = 0; same && index < frame->body_count; index++) {
        same = trace->known[index].id.value == gpn_frame_body(frame, index)->id.value;
    }
    if (same) {
        return true;
    }
    forget_bodies(trace);
    trace->known = calloc(frame->body_count + 1, sizeof *trace->known);
    for (uint32_t index = 0; trace->known && index < frame->body_count; index++) {
        const gpn_body_state* const body = gpn_frame_body(frame, index);
        char* const name = strdup(body->name ? body->name : "");
        if (!name) {
            return false;
        }
        trace->known[trace->known_count++] = (known_body){body->id, body->hand, name};
    }
    return trace->known != NULL;
}

// What has no name goes by its id.
static void write_name(json_line* line, const char* name, uint64_t id) {
    char number[24];
    if (!name || !name[0]) {
        snprintf(number, sizeof number, "#%" PRIu64, id);
        name = number;
    }
    json_string(line, name);
}

static void write_body_name(gpn_trace* trace, const gpn_frame* frame, const char* key,
                            gpn_body_id id) {
    const gpn_body_state* const body = gpn_frame_find_body(frame, id);
    const char* name = body ? body->name : NULL;
    for (uint32_t index = 0; !name && index < trace->known_count; index++) {
        name = trace->known[index].id.value == id.value ? trace->known[index].name : NULL;
    }
    json_raw(&trace->line, key);
    write_name(&trace->line, name, id.value);
}

static void write_hand_name(gpn_trace* trace, const gpn_frame* frame, gpn_hand_id id) {
    const char* name = NULL;
    for (uint32_t index = 0; !name && index < frame->hand_count; index++) {
        const gpn_hand_state* const hand = gpn_frame_hand(frame, index);
        name = hand->id.value == id.value ? gpn_frame_body(frame, hand->body)->name : NULL;
    }
    for (uint32_t index = 0; !name && index < trace->known_count; index++) {
        name = trace->known[index].hand.value == id.value ? trace->known[index].name : NULL;
    }
    if (name && strncmp(name, HAND_PREFIX, strlen(HAND_PREFIX)) == 0) {
        name += strlen(HAND_PREFIX);
    }
    json_raw(&trace->line, ",\"hand\":");
    write_name(&trace->line, name, id.value);
}

static void write_vector(json_line* line, const char* key, gpn_vec3 value) {
    json_raw(line, key);
    json_floats(line, (const float[]){value.x, value.y, value.z}, 3);
}

static void write_number(json_line* line, const char* key, float value) {
    json_raw(line, key);
    json_float(line, value);
}

static void write_body(gpn_trace* trace, const gpn_frame* frame, const gpn_body_state* body) {
    json_line* const line = &trace->line;
    const versors rotation = rotation_in(body->pose.rotation);
    write_name(line, body->name, body->id.value);
    write_vector(line, ":{\"position\":", body->pose.position);
    json_raw(line, ",\"rotation\":");
    json_floats(line, rotation.raw, 4);
    write_vector(line, ",\"velocity\":", body->velocity);
    write_vector(line, ",\"angular_velocity\":", body->angular_velocity);
    write_number(line, ",\"mass\":", body->mass);
    json_raw(line, body->asleep ? ",\"asleep\":true" : ",\"asleep\":false");
    if (body->parent.value != 0) {
        write_body_name(trace, frame, ",\"parent\":", body->parent);
    }
    json_raw(line, body->enabled ? "}" : ",\"enabled\":false}");
}

static void write_event_details(gpn_trace* trace, const gpn_frame* frame, const gpn_event* event) {
    json_line* const line = &trace->line;
    const bool has_plane = event->type == GPN_EVENT_HIT || event->type == GPN_EVENT_SLICE;
    for (uint32_t piece = 0; piece < event->piece_count; piece++) {
        write_body_name(trace, frame, piece == 0 ? ",\"pieces\":[" : ",",
                        (gpn_body_id){event->first_piece.value + piece});
    }
    json_raw(line, event->piece_count > 0 ? "]" : "");
    if (has_plane || event->type == GPN_EVENT_GRAB) {
        write_vector(line, ",\"point\":", event->point);
    }
    if (has_plane) {
        write_vector(line, ",\"normal\":", event->normal);
    }
    if (event->type == GPN_EVENT_HIT) {
        write_vector(line, ",\"relative_velocity\":", event->relative_velocity);
        write_number(line, ",\"impulse\":", event->impulse);
    }
    if (event->type == GPN_EVENT_HAPTIC) {
        write_number(line, ",\"amplitude\":", event->amplitude);
        write_number(line, ",\"seconds\":", event->seconds);
    }
}

static void write_event(gpn_trace* trace, const gpn_frame* frame, const gpn_event* event) {
    const bool known = event->type < sizeof EVENT_TYPES / sizeof EVENT_TYPES[0];
    json_raw(&trace->line, "{\"type\":");
    write_name(&trace->line, known ? EVENT_TYPES[event->type] : NULL, event->type);
    if (event->hand.value != 0) {
        write_hand_name(trace, frame, event->hand);
    }
    if (event->body.value != 0) {
        write_body_name(trace, frame, ",\"body\":", event->body);
    }
    if (event->other.value != 0) {
        write_body_name(trace, frame, ",\"other\":", event->other);
    }
    write_event_details(trace, frame, event);
    json_raw(&trace->line, "}");
}

static void write_frame(gpn_trace* trace, const gpn_frame* frame) {
    json_line* const line = &trace->line;
    json_raw(line, "{\"tick\":");
    json_integer(line, frame->tick);
    json_raw(line, ",\"t\":");
    json_double(line, frame->time);
    json_raw(line, ",\"bodies\":{");
    for (uint32_t index = 0; index < frame->body_count; index++) {
        json_raw(line, index > 0 ? "," : "");
        write_body(trace, frame, gpn_frame_body(frame, index));
    }
    json_raw(line, "},\"events\":[");
    for (uint32_t index = 0; index < frame->event_count; index++) {
        json_raw(line, index > 0 ? "," : "");
        write_event(trace, frame, &frame->events[index]);
    }
    json_raw(line, "]}\n");
}

gpn_result gpn_trace_write(gpn_trace* trace, const gpn_frame* frame) {
    if (!trace || !frame) {
        return fail_null(__func__);
    }
    json_line* const line = &trace->line;
    line->length = 0;
    line->failed = false;
    write_frame(trace, frame);
    if (line->failed || !remember_bodies(trace, frame)) {
        return gpn_error_set(GPN_ERROR_MEMORY, "%s: out of memory", trace->file.path);
    }
    if (fwrite(line->text, 1, line->length, trace->file.stream) != line->length ||
        fflush(trace->file.stream) != 0) {
        return gpn_error_set(GPN_ERROR_FILE, "%s: cannot write: %s", trace->file.path,
                             strerror(errno));
    }
    return GPN_OK;
}

gpn_result gpn_trace_close(gpn_trace* trace) {
    if (!trace) {
        return GPN_OK;
    }
    const gpn_result result = file_writer_commit(&trace->file);
    forget_bodies(trace);
    free(trace->line.text);
    free(trace);
    return result;
}
