// Rays, sweeps and overlaps, answered with ids. The arguments mean what they do in grapnel/query.h.
#ifndef SIM_SIM_QUERY_H
#define SIM_SIM_QUERY_H

#include "sim/sim_body.h"

// It points into itself, so it must stay in place.
typedef struct sim_probe {
    shape_def shape;
    convex_hull hull;
} sim_probe;

// For a checked primitive or hull. Any thread may call.
gpn_result sim_probe_init(sim_probe* probe, gpn_shape shape);

gpn_query_hit sim_cast_ray(const simulation* sim, vec3s from, vec3s to, uint32_t mask);
gpn_query_hit sim_sweep(const simulation* sim, const sim_probe* probe, pose from, vec3s to,
                        uint32_t mask);
// Gives the count.
uint32_t sim_overlap(const simulation* sim, const sim_probe* probe, pose placement, uint32_t mask,
                     gpn_body_id* bodies, uint32_t capacity);

#endif
