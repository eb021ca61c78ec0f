// Contact points in batches. They are found once a step, and their separations follow the motion.
#ifndef DYNAMICS_ARTICULATED_CONTACTS_H
#define DYNAMICS_ARTICULATED_CONTACTS_H

#include "dynamics/articulated/bodies.h"
#include "dynamics/articulated/schedule.h"

typedef struct contact_set {
    schedule order;
    ARRAY(struct contact_lanes) lanes;
} contact_set;

typedef struct solver_contacts {
    contact_set between_bodies;
    contact_set against_ground; // The other body stands still, which halves the work.
    bool bouncy;
} solver_contacts;

// Adds the kinematic bodies that the contacts need, before the bodies are loaded.
bool contacts_schedule(solver_contacts* self, solver_bodies* bodies, const solver_group* group,
                       const gpn_allocator* allocator);
void contacts_prepare(solver_contacts* self, const solver_bodies* bodies);
void contacts_warm_start(solver_contacts* self, solver_bodies* bodies);
// Soft, and pushes overlaps apart.
void contacts_solve(solver_contacts* self, solver_bodies* bodies, substep step);
// Straight after the bodies have moved: takes back the speed that pushing apart gave them.
void contacts_relax(solver_contacts* self, solver_bodies* bodies, substep step);
void contacts_bounce(solver_contacts* self, solver_bodies* bodies);
void contacts_store(const solver_contacts* self);
void contacts_free(solver_contacts* self, const gpn_allocator* allocator);

#endif
