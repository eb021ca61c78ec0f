#include "sim/pose_history.h"

#include "sim/simulation.h"

#include <string.h>

static const double MAX_PREDICTION_SECONDS = 0.05;

static pose predict(const hand_sample* sample, double time) {
    const float seconds = (float)fmin(fmax(time - sample->time, 0.0), MAX_PREDICTION_SECONDS);
    return (pose){
        vec3_along(sample->pose.position, sample->velocity, seconds),
        quat_turned(sample->pose.rotation, glms_vec3_scale(sample->angular_velocity, seconds))};
}

static void drop_spent(pose_history* history) {
    hand_sample* const samples = history->samples.items;
    // Waiting until half are spent keeps a long script's cost linear.
    if (history->first > 0 && history->first >= history->samples.count / 2) {
        history->samples.count -= history->first;
        memmove(samples, samples + history->first, history->samples.count * sizeof *samples);
        history->first = 0;
    }
}

bool pose_history_add(const gpn_allocator* allocator, pose_history* history, hand_sample sample) {
    drop_spent(history);
    while (history->samples.count > history->first) {
        hand_sample* const last = &history->samples.items[history->samples.count - 1];
        if (last->time <= sample.time) {
            // When input is slow, the hand has already been shown past its last sample. It goes on
            // from there, or it would jump to the line between the two samples.
            if (last->time < history->read_time && history->read_time < sample.time) {
                last->pose = predict(last, history->read_time);
                last->time = history->read_time;
            }
            break;
        }
        history->samples.count--;
    }
    return ARRAY_PUSH(allocator, history->samples, sample);
}

hand_sample pose_history_read(pose_history* history, double time) {
    const hand_sample* const samples = history->samples.items;
    const uint32_t count = history->samples.count;
    const double moment = time + TIME_TOLERANCE;
    history->read_time = time;
    if (history->first == count || samples[history->first].time > moment) {
        return (hand_sample){.time = time, .pose = pose_identity()};
    }
    while (history->first + 1 < count && samples[history->first + 1].time <= moment) {
        history->first++;
    }
    const hand_sample* const before = &samples[history->first];
    const hand_sample* const after = history->first + 1 < count ? before + 1 : NULL;
    hand_sample reading = *before;
    reading.time = time;
    if (after && after->tracked) {
        const double fraction = (time - before->time) / (after->time - before->time);
        reading.pose = pose_blend(before->pose, after->pose, (float)fmax(fraction, 0.0));
    } else {
        reading.pose = predict(before, time);
    }
    return reading;
}
