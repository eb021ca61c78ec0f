// A controller's timestamped samples, and where they put the hand at a given time.
#ifndef SIM_POSE_HISTORY_H
#define SIM_POSE_HISTORY_H

#include "base/array.h"
#include "base/pose.h"

typedef struct hand_sample {
    double time;
    pose pose;
    vec3s velocity; // Zero when unknown.
    vec3s angular_velocity;
    float grip;
    bool tracked; // Without it, only the time counts.
} hand_sample;

// A zeroed one is empty.
typedef struct pose_history {
    ARRAY(hand_sample) samples; // By time.
    uint32_t first;             // Those before it are spent.
    double read_time;           // Of the latest reading.
} pose_history;

// Replaces any samples that lie after this one. False when memory runs out.
bool pose_history_add(const gpn_allocator* allocator, pose_history* history, hand_sample sample);

// Times must not go back. The reading is not tracked before the first sample.
hand_sample pose_history_read(pose_history* history, double time);

#endif
