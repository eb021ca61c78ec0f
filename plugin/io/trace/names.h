// The names of what events mention, which may be gone from the frame that holds the event.
#ifndef IO_TRACE_NAMES_H
#define IO_TRACE_NAMES_H

#include <grapnel/types.h>

#include <stdbool.h>

// The bodies and joints of one frame. A zeroed one is empty.
typedef struct known_names {
    struct known_name* entries; // Bodies, then joints.
    uint32_t body_count;
    uint32_t count;
} known_names;

// False when memory runs out.
bool names_remember(known_names* known, const gpn_frame* frame);
void names_forget(known_names* known);

// Each gives null for what is neither in the frame nor known.
const char* name_of_body(const known_names* known, const gpn_frame* frame, gpn_body_id id);
const char* name_of_hand(const known_names* known, const gpn_frame* frame, gpn_hand_id id);
const char* name_of_joint(const known_names* known, gpn_joint_id id);

// The name of the body that stands for an object, or that of its ragdoll.
const char* name_of_object(const known_names* known, const gpn_frame* frame, gpn_body_id id);

#endif
