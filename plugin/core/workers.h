// The threads that run the tick's jobs. With none, a job runs when the tick asks for its result.
#ifndef CORE_WORKERS_H
#define CORE_WORKERS_H

#include "core/os_thread.h"
#include "sim/cut_job.h"

enum { MAX_WORKERS = 64 };

typedef struct workers {
    os_monitor monitor;
    cut_job* first; // Of those that no thread has taken yet.
    cut_job* last;
    bool stopping;
    uint32_t count;
    os_thread threads[MAX_WORKERS];
} workers;

// It starts zeroed, and may be stopped whether this succeeds or not.
bool workers_start(workers* self, uint32_t count);
// Waits for the jobs that are running, and leaves the others undone.
void workers_stop(workers* self);

void workers_submit(workers* self, cut_job* job);
// Whether the job has finished. With `wait`, it always has.
bool workers_collect(workers* self, cut_job* job, bool wait);

#endif
