// Closes a mesh and turns it the right way out. Every triangle stays; some are turned over.
#ifndef MESH_REPAIR_H
#define MESH_REPAIR_H

#include "mesh/draft.h"
#include "mesh/outline.h"

typedef struct repair_report {
    uint32_t welded_vertices;
    uint32_t flipped_triangles;
    uint32_t filled_holes;
    uint32_t added_triangles;
} repair_report;

// False when memory runs out, as with every function here. Added vertices may lack normals.
bool draft_repair(mesh_draft* draft, repair_report* report);

// The rest is shared by the steps of a repair.

typedef struct index_range {
    uint32_t first;
    uint32_t end;
} index_range;

// A closed surface, or open ones that meet along their open edges.
typedef struct mesh_shell {
    index_range members; // Its triangles.
    index_range fills;   // The triangles that would close it.
    uint32_t hole_count;
    vec3s bounds_min;
    vec3s bounds_max;
    double area;
    double fill_area;
    double volume; // Once filled.
    bool is_dome;  // It lies wholly in front of its holes.
    bool is_sheet; // It gets a back face in place of fills.
    bool inverted; // It is to be turned inside out.
} mesh_shell;

typedef struct mesh_repair {
    mesh_draft* draft;
    double tolerance; // Distances below this are rounding.
    bool* flipped;    // For each original triangle.
    uint32_t* members;
    ARRAY(mesh_shell) shells;
    ARRAY(mesh_triangle) fills;
    mesh_outline outline; // Its nodes are position ids, and its labels corners.
} mesh_repair;

// Welds open edges that miss each other by rounding alone, as at a seam made with sin(2 pi).
bool repair_snap(mesh_repair* repair);

// Makes neighbouring triangles agree on which side is out, and groups them into shells.
bool repair_find_shells(mesh_repair* repair);

// Works out a shell's fills, without adding them to the draft.
bool repair_plan_fills(mesh_repair* repair, mesh_shell* shell);

// Decides which shells are sheets and which are inside out. It reorders them.
void repair_judge_shells(mesh_repair* repair);

// Puts the open edges of a range of `members` in the outline.
bool repair_trace(mesh_repair* repair, index_range members);

bool repair_flip(mesh_repair* repair, uint32_t triangle);

#endif
