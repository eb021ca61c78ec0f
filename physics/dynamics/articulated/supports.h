// Contacts between a link and the ground that are solved inside the link's tree.
//
// An iterated contact sees only its own body's mass. Under a light foot that stops a heavy body it
// converges so slowly that it acts as a spring: the foot sinks, and the body bounces. So a contact
// that is about to be struck, or that bears far more than its link's weight, joins the
// factorisation for one substep at a time. Its friction still iterates.
#ifndef DYNAMICS_ARTICULATED_SUPPORTS_H
#define DYNAMICS_ARTICULATED_SUPPORTS_H

#include "dynamics/articulated/contacts.h"
#include "dynamics/articulated/link.h"

// Its impulse is mass * (speed - the opening speed that it ends with).
typedef struct support {
    struct contact_lanes* contacts;
    uint32_t lane;
    uint32_t slot;
    link_lanes* link;
    float mass;
    float speed;
} support;

typedef ARRAY(support) solver_supports; // With room for every contact against the ground.

// Before the contacts' warm start, which these then stay out of.
void supports_choose(solver_supports* self, solver_contacts* contacts, const solver_bodies* bodies,
                     substep step);
// For unsolved batches, between batch_begin and batch_factorise.
void supports_add_to_links(const solver_supports* self, const solver_bodies* bodies);
// After the first solve: drops those that pull hard, and rewinds their batches. True if any did.
bool supports_drop_pulling(solver_supports* self);
// After each solve of the trees: gives the contacts their normal impulses.
void supports_report(const solver_supports* self);
// Before batch_record: these impulses did not pass through joints.
void supports_record(const solver_supports* self);

#endif
