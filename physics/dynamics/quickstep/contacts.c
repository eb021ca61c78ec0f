#include "dynamics/quickstep/mirror.h"

// The share of an overlap that one substep takes back.
static const float RECOVERY = 0.1F;
static const float MAX_PUSH_SPEED = 1.0F;

static vec3s place_of(const ode_mirror* mirror, const contact* source, const contact_point* point) {
    return glms_vec3_add(mirror_of(mirror, source->a)->now.pose.position, point->lever);
}

static float opening_speed(const ode_mirror* mirror, const contact* source, vec3s place) {
    vec3s velocity = motion_velocity_at(&mirror_of(mirror, source->a)->now, place);
    if (body_moves(source->b)) {
        velocity =
            glms_vec3_sub(velocity, motion_velocity_at(&mirror_of(mirror, source->b)->now, place));
    }
    return glms_vec3_dot(velocity, source->normal);
}

// ODE knows no gaps, so a gap becomes the speed at which the surface itself gives way.
static float least_opening_speed(const ode_mirror* mirror, const contact* source,
                                 const contact_point* point, vec3s place) {
    const float closing = point->separation / mirror->seconds;
    const float approach =
        source->restitution > 0.0F ? -opening_speed(mirror, source, place) : 0.0F;
    if (approach > fmaxf(closing, MIN_BOUNCE_SPEED)) {
        return source->restitution * approach;
    }
    return closing > 0.0F ? -closing : fminf(-RECOVERY * closing, MAX_PUSH_SPEED);
}

void mirror_add_contacts(ode_mirror* mirror, const solver_group* group) {
    for (uint32_t i = 0; i < group->contact_count; i++) {
        const contact* const source = group->contacts[i];
        for (uint32_t j = 0; j < source->point_count; j++) {
            const vec3s place = place_of(mirror, source, &source->points[j]);
            dContact made = {.surface = {.mode = dContactApprox1 | dContactMotionN,
                                         .mu = source->friction,
                                         .motionN = least_opening_speed(
                                             mirror, source, &source->points[j], place)}};
            vec3_to_ode(place, made.geom.pos);
            vec3_to_ode(source->normal, made.geom.normal);
            dJointID row = dJointCreateContact(mirror->id, mirror->rows, &made);
            dJointAttach(row, mirror_of(mirror, source->a)->id,
                         body_moves(source->b) ? mirror_of(mirror, source->b)->id : NULL);
            dJointSetFeedback(row, &mirror->contact_forces.items[i * MANIFOLD_MAX_POINTS + j]);
        }
    }
}

void mirror_follow_contacts(const ode_mirror* mirror, const solver_group* group) {
    for (uint32_t i = 0; i < group->contact_count; i++) {
        contact* const source = group->contacts[i];
        for (uint32_t j = 0; j < source->point_count; j++) {
            contact_point* const point = &source->points[j];
            const vec3s force =
                vec3_from_ode(mirror->contact_forces.items[i * MANIFOLD_MAX_POINTS + j].f1);
            point->step_impulse +=
                fmaxf(glms_vec3_dot(force, source->normal), 0.0F) * mirror->seconds;
            point->separation +=
                opening_speed(mirror, source, place_of(mirror, source, point)) * mirror->seconds;
        }
    }
}
