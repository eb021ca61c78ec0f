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

cut_job* cut_job_create(const gpn_allocator* allocator, cut_order order, const gpn_mesh* mesh,
                        float mass) {
    cut_job* const job = memory_allocate(allocator, 1, sizeof *job);
    if (job) {
        mesh_retain(mesh);
        *job = (cut_job){.allocator = allocator, .order = order, .mesh = mesh, .mass = mass};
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

static gpn_result build_piece(const cut_job* job, const gpn_mesh* part, float mass,
                              cut_piece* piece) {
    piece->offset = vec3_from_public(mesh_info(part)->center_of_mass);
    const gpn_result result =
        mesh_create_moved(part, glms_vec3_negate(piece->offset), &piece->solid.mesh);
    if (result != GPN_OK) {
        return result;
    }
    const gpn_shape shape = {.type = GPN_SHAPE_MESH, .mesh = piece->solid.mesh};
    return body_solid_build(job->allocator, shape, GPN_MOTION_DYNAMIC, mass, &piece->solid);
}

static gpn_result build_pieces(cut_job* job, const gpn_mesh* const parts[CUT_PIECES]) {
    if (!parts[0] || !parts[1]) {
        return error_set(GPN_ERROR_GEOMETRY, "the plane misses it");
    }
    if (is_sliver(job, parts[0]) || is_sliver(job, parts[1])) {
        return error_set(GPN_ERROR_GEOMETRY, "one piece would be too small to simulate");
    }
    const double volume = mesh_info(parts[0])->volume + mesh_info(parts[1])->volume;
    gpn_result result = GPN_OK;
    for (uint32_t i = 0; i < CUT_PIECES && result == GPN_OK; i++) {
        const float mass = (float)(job->mass * mesh_info(parts[i])->volume / volume);
        result = build_piece(job, parts[i], mass, &job->pieces[i]);
    }
    return result;
}

void cut_job_run(cut_job* job) {
    const gpn_plane plane = {vec3_to_public(job->order.normal),
                             glms_vec3_dot(job->order.normal, job->order.point)};
    const gpn_mesh* parts[CUT_PIECES] = {NULL, NULL};
    job->result = mesh_slice(job->mesh, plane, &parts[0], &parts[1]);
    if (job->result == GPN_OK) {
        job->result = build_pieces(job, parts);
        for (uint32_t i = 0; i < CUT_PIECES; i++) {
            mesh_release(parts[i]);
        }
    }
    if (job->result != GPN_OK) {
        snprintf(job->failure, sizeof job->failure, "%s", error_message());
    }
}

void cut_job_destroy(cut_job* job) {
    for (uint32_t i = 0; i < CUT_PIECES; i++) {
        body_solid_release(job->allocator, &job->pieces[i].solid);
    }
    mesh_release(job->mesh);
    memory_release(job->allocator, job);
}
