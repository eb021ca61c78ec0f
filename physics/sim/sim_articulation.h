// A whole articulation's coordinates, by the ids of its joints.
#ifndef SIM_SIM_ARTICULATION_H
#define SIM_SIM_ARTICULATION_H

#include "sim/sim_joint.h"

// As gpn_articulation_read. False when memory runs out.
bool sim_articulation_read(simulation* sim, const sim_body* body, gpn_joint_coordinates* joints,
                           uint32_t capacity, uint32_t* count);

// As gpn_articulation_write. When memory runs out, it warns and moves nothing.
void sim_articulation_write(simulation* sim, const sim_body* body,
                            const gpn_joint_coordinates* joints, uint32_t count);

#endif
