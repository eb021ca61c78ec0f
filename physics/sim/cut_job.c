#include "sim/cut_job.h"

#include "base/error.h"
#include "base/memory.h"
#include "mesh/mesh.h"
#include "mesh/slice.h"

#include <stdio.h>

// Anything thinner than a contact's tolerance, or far lighter than its twin, only jitters.
static const float MIN_THICKNESS = 0.003F;
static const double MIN_VOLUME = 1e-7;
static const double MIN_SHARE = 1e-4;

// What lies on one side of the plane, in the frame of the whole.
typedef struct cut_side {
    const gpn_mesh* mesh;
    mesh_list shells;
} cut_side;

cut_job* cut_job_create(const gpn_allocator* allocator, cut_order order, const gpn_mesh* mesh,
                        const mesh_list* shells, float mass) {
    cut_job* const job = memory_allocate(allocator, 1, sizeof *job);
    if (!job) {
        return NULL;
    }
    mesh_retain(mesh);
    *job = (cut_job){.allocator = allocator, .order = order, .mesh = mesh, .mass = mass};
    if (!mesh_list_copy(allocator, shells, &job->shells)) {
        cut_job_destroy(job);
        return NULL;
    }
    return job;
}

static bool is_sliver(const cut_job* job, const gpn_mesh* part) {
    const gpn_mesh_info* const info = mesh_info(part);
    float thickness = 0.0F;
    for (uint32_t i = 0; i < info->arrays.vertex_count; i++) {
        const vec3s offset =
            glms_vec3_sub(vec3_from_public(info->arrays.positions[i]), job->order.point);
        thickness = glm_max(thickness, fabsf(glms_vec3_dot(offset, job->order.normal)));
    }
    return thickness < MIN_THICKNESS ||
           info->volume < fmax(MIN_VOLUME, MIN_SHARE * mesh_info(job->mesh)->volume);
}

static gpn_result build_piece(const cut_job* job, const cut_side* side, float mass,
                              cut_piece* piece) {
    mesh_list* const shells = &piece->solid.shells;
    if (!ARRAY_RESERVE(job->allocator, *shells, side->shells.count)) {
        return error_out_of_memory();
    }
    piece->offset = vec3_from_public(mesh_info(side->mesh)->center_of_mass);
    const vec3s shift = glms_vec3_negate(piece->offset);
    gpn_result result = mesh_create_moved(side->mesh, shift, &piece->solid.mesh);
    for (uint32_t i = 0; i < side->shells.count && result == GPN_OK; i++) {
        result = mesh_create_moved(side->shells.items[i], shift, &shells->items[i]);
        shells->count += result == GPN_OK;
    }
    return result == GPN_OK ? body_solid_wrap(job->allocator, mass, &piece->solid) : result;
}

static gpn_result build_pieces(cut_job* job, const cut_side sides[CUT_PIECES]) {
    if (!sides[0].mesh || !sides[1].mesh) {
        return error_set(GPN_ERROR_GEOMETRY, "the plane misses it");
    }
    if (is_sliver(job, sides[0].mesh) || is_sliver(job, sides[1].mesh)) {
        return error_set(GPN_ERROR_GEOMETRY, "one piece would be too small to simulate");
    }
    const double volume = mesh_info(sides[0].mesh)->volume + mesh_info(sides[1].mesh)->volume;
    gpn_result result = GPN_OK;
    for (uint32_t i = 0; i < CUT_PIECES && result == GPN_OK; i++) {
        const float mass = (float)(job->mass * mesh_info(sides[i].mesh)->volume / volume);
        result = build_piece(job, &sides[i], mass, &job->pieces[i]);
    }
    return result;
}

// Each side has room for one more shell. A plane along a face may leave a mere sheet.
static gpn_result slice_shell(const gpn_mesh* shell, gpn_plane plane, cut_side sides[CUT_PIECES]) {
    const gpn_mesh* halves[CUT_PIECES] = {NULL, NULL};
    const gpn_result result = mesh_slice(shell, plane, &halves[0], &halves[1]);
    for (uint32_t i = 0; i < CUT_PIECES && result == GPN_OK; i++) {
        if (halves[i] && mesh_has_volume(halves[i])) {
            sides[i].shells.items[sides[i].shells.count++] = halves[i];
        } else {
            mesh_release(halves[i]);
        }
    }
    return result;
}

static gpn_result slice_compound(const cut_job* job, gpn_plane plane, cut_side sides[CUT_PIECES]) {
    for (uint32_t i = 0; i < CUT_PIECES; i++) {
        if (!ARRAY_RESERVE(job->allocator, sides[i].shells, job->shells.count)) {
            return error_out_of_memory();
        }
    }
    gpn_result result = GPN_OK;
    for (uint32_t i = 0; i < job->shells.count && result == GPN_OK; i++) {
        result = slice_shell(job->shells.items[i], plane, sides);
    }
    for (uint32_t i = 0; i < CUT_PIECES && result == GPN_OK; i++) {
        if (sides[i].shells.count > 0) {
            result = mesh_list_join(job->allocator, &sides[i].shells, &sides[i].mesh);
        }
    }
    return result;
}

void cut_job_run(cut_job* job) {
    const gpn_plane plane = {vec3_to_public(job->order.normal),
                             glms_vec3_dot(job->order.normal, job->order.point)};
    cut_side sides[CUT_PIECES] = {0};
    job->result = job->shells.count > 0
                      ? slice_compound(job, plane, sides)
                      : mesh_slice(job->mesh, plane, &sides[0].mesh, &sides[1].mesh);
    if (job->result == GPN_OK) {
        job->result = build_pieces(job, sides);
    }
    if (job->result != GPN_OK) {
        snprintf(job->failure, sizeof job->failure, "%s", error_message());
    }
    for (uint32_t i = 0; i < CUT_PIECES; i++) {
        mesh_release(sides[i].mesh);
        mesh_list_release(job->allocator, &sides[i].shells);
    }
}

void cut_job_destroy(cut_job* job) {
    for (uint32_t i = 0; i < CUT_PIECES; i++) {
        body_solid_release(job->allocator, &job->pieces[i].solid);
    }
    mesh_release(job->mesh);
    mesh_list_release(job->allocator, &job->shells);
    memory_release(job->allocator, job);
}
