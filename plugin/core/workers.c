#include "core/workers.h"

static void work(void* context) {
    workers* const self = context;
    os_monitor_lock(&self->monitor);
    while (!self->stopping) {
        cut_job* const job = self->first;
        if (!job) {
            os_monitor_wait(&self->monitor);
            continue;
        }
        self->first = job->next;
        os_monitor_unlock(&self->monitor);
        cut_job_run(job);
        os_monitor_lock(&self->monitor);
        job->finished = true;
        os_monitor_wake_all(&self->monitor);
    }
    os_monitor_unlock(&self->monitor);
}

bool workers_start(workers* self, uint32_t count) {
    if (!os_monitor_init(&self->monitor)) {
        return false;
    }
    while (self->count < count && os_thread_start(&self->threads[self->count], work, self)) {
        self->count++;
    }
    return self->count == count;
}

void workers_stop(workers* self) {
    if (self->count > 0) {
        os_monitor_lock(&self->monitor);
        self->stopping = true;
        os_monitor_wake_all(&self->monitor);
        os_monitor_unlock(&self->monitor);
    }
    while (self->count > 0) {
        os_thread_join(&self->threads[--self->count]);
    }
    os_monitor_destroy(&self->monitor);
}

void workers_submit(workers* self, cut_job* job) {
    if (self->count > 0) {
        os_monitor_lock(&self->monitor);
        *(self->first ? &self->last->next : &self->first) = job;
        self->last = job;
        os_monitor_wake_all(&self->monitor);
        os_monitor_unlock(&self->monitor);
    }
}

bool workers_collect(workers* self, cut_job* job, bool wait) {
    if (self->count == 0) {
        cut_job_run(job);
        return true;
    }
    os_monitor_lock(&self->monitor);
    while (wait && !job->finished) {
        os_monitor_wait(&self->monitor);
    }
    const bool finished = job->finished;
    os_monitor_unlock(&self->monitor);
    return finished;
}
