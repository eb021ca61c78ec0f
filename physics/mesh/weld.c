// Finds the vertices of a draft that are alike.
#include "mesh/draft.h"

#include <string.h>

// For each vertex, the first one whose leading `size` bytes are the same.
static bool find_first_alike(const mesh_draft* draft, size_t size, uint32_t* firsts) {
    size_t slot_count = 16;
    while (slot_count < 2 * (size_t)draft->vertices.count) {
        slot_count *= 2;
    }
    uint32_t* const slots = memory_allocate_zeroed(draft->allocator, slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    const mesh_vertex* const vertices = draft->vertices.items;
    for (uint32_t i = 0; i < draft->vertices.count; i++) {
        size_t slot = hash_block(0, &vertices[i], size) & (slot_count - 1);
        while (slots[slot] != 0 && memcmp(&vertices[slots[slot] - 1], &vertices[i], size) != 0) {
            slot = (slot + 1) & (slot_count - 1);
        }
        if (slots[slot] == 0) {
            slots[slot] = i + 1;
        }
        firsts[i] = slots[slot] - 1;
    }
    memory_release(draft->allocator, slots);
    return true;
}

bool draft_weld(mesh_draft* draft) {
    return ARRAY_RESIZE(draft->allocator, draft->position_ids, draft->vertices.count) &&
           find_first_alike(draft, sizeof(gpn_vec3), draft->position_ids.items);
}

uint32_t draft_count_welded(const mesh_draft* draft) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->vertices.count; i++) {
        count += draft->position_ids.items[i] != i;
    }
    return count;
}

// `places` arrives zeroed.
static void keep_used_vertices(mesh_draft* draft, const uint32_t* firsts, uint32_t* places) {
    const uint32_t corner_count = 3 * draft->triangles.count;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        places[firsts[*draft_corner(draft, corner)]] = 1;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < draft->vertices.count; i++) {
        if (places[i] != 0) {
            draft->vertices.items[kept] = draft->vertices.items[i];
            places[i] = kept++;
        }
    }
    draft->vertices.count = kept;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        uint32_t* const vertex = draft_corner(draft, corner);
        *vertex = places[firsts[*vertex]];
    }
}

bool draft_compact(mesh_draft* draft) {
    const uint32_t count = draft->vertices.count;
    uint32_t* const firsts = memory_allocate_zeroed(draft->allocator, count, 2 * sizeof *firsts);
    const bool found = firsts && find_first_alike(draft, sizeof(mesh_vertex), firsts);
    if (found) {
        keep_used_vertices(draft, firsts, firsts + count);
    }
    memory_release(draft->allocator, firsts);
    return found && draft_weld(draft);
}
