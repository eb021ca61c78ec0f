#include "base/error.h"
#include "core/world.h"
#include "dynamics/articulation.h"
#include "sim/sim_articulation.h"

#include <grapnel/query.h>

#include <inttypes.h>
#include <string.h>

// With the lock held. The inbox knows the ids that the simulation has yet to hear of.
static gpn_result report_absent(gpn_world* world, uint64_t id, id_traits kind, const char* field) {
    const gpn_result result = inbox_look_up(&world->inbox, id, kind, field, NULL);
    return result != GPN_OK
               ? result
               : error_set(GPN_ERROR_STATE, "%s %" PRIu64 " is not made until the next tick", field,
                           id);
}

static gpn_result read_joint(gpn_world* world, uint64_t id, gpn_joint_state* state, uint32_t size) {
    const sim_joint* const found = sim_joint_find(world->sim, id);
    if (!found) {
        return report_absent(world, id, TRAIT_JOINT, "joint");
    }
    if (!articulations_update(world->sim->dynamics)) {
        return error_out_of_memory();
    }
    const gpn_joint_state full = sim_joint_describe(found);
    memcpy(state, &full, size);
    return GPN_OK;
}

gpn_result gpn_joint_read(gpn_world* world, gpn_joint_id id, gpn_joint_state* state,
                          uint32_t size) {
    if (!check_present(state, "state") ||
        !check_range(size, sizeof state->id, sizeof *state, "size")) {
        return GPN_ERROR_ARGUMENT;
    }
    const gpn_result result = world_hold(world);
    return result != GPN_OK ? result
                            : world_let_go(world, read_joint(world, id.value, state, size));
}

static gpn_result read_articulation(gpn_world* world, uint64_t id, gpn_joint_coordinates* joints,
                                    uint32_t capacity, uint32_t* count) {
    const sim_body* const found = id_table_find(&world->sim->bodies, id);
    if (!found) {
        return report_absent(world, id, TRAIT_BODY, "body");
    }
    return sim_articulation_read(world->sim, found, joints, capacity, count)
               ? GPN_OK
               : error_out_of_memory();
}

gpn_result gpn_articulation_read(gpn_world* world, gpn_body_id body, gpn_joint_coordinates* joints,
                                 uint32_t capacity, uint32_t* count) {
    if ((capacity > 0 && !check_present(joints, "joints")) || !check_present(count, "count")) {
        return GPN_ERROR_ARGUMENT;
    }
    const gpn_result result = world_hold(world);
    return result != GPN_OK
               ? result
               : world_let_go(world, read_articulation(world, body.value, joints, capacity, count));
}
