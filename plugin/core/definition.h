// Definition structs grow between releases, so the caller's may be shorter than ours.
#ifndef CORE_DEFINITION_H
#define CORE_DEFINITION_H

#include <grapnel/types.h>

// For an init function: writes as much of `defaults` as the caller's struct holds, and its size.
void definition_init(void* def, uint32_t size, const void* defaults, uint32_t full_size);

// Lays the caller's struct over `full`, which holds the defaults. `type` names it in messages.
gpn_result definition_read(void* full, uint32_t full_size, const void* def, const char* type);

#endif
