// The slow part of a cut: a pure function of a mesh, a plane and a mass, for any thread to run.
#ifndef SIM_CUT_JOB_H
#define SIM_CUT_JOB_H

#include "sim/body_plan.h"

enum { CUT_PIECES = 2 };

typedef struct cut_piece {
    body_solid solid; // About its own centre of mass,
    vec3s offset;     // which lies here in the frame of the whole.
} cut_piece;

// Who asked for a cut. The job only carries this.
typedef struct cut_order {
    uint64_t body;
    uint64_t blade;
    uint64_t first_piece;
    uint64_t due_tick;
    vec3s point;  // In the body's frame, on the plane.
    vec3s normal; // A unit vector, towards the first piece.
} cut_order;

typedef struct cut_job {
    const gpn_allocator* allocator;
    cut_order order;
    const gpn_mesh* mesh;
    mesh_list shells; // Of a compound, whose shapes are cut one by one.
    float mass;

    gpn_result result;
    char failure[160];
    cut_piece pieces[CUT_PIECES];

    // For the host's queue.
    struct cut_job* next;
    bool finished;
} cut_job;

// Null when memory runs out.
cut_job* cut_job_create(const gpn_allocator* allocator, cut_order order, const gpn_mesh* mesh,
                        const mesh_list* shells, float mass);
void cut_job_run(cut_job* job);
void cut_job_destroy(cut_job* job);

#endif
