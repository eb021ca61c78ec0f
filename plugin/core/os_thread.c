#include "core/os_thread.h"

#include "core/os_clock.h"

#include <math.h>
#include <signal.h>
#include <time.h>

static const double MAX_WAIT_SECONDS = 3600.0;

bool os_monitor_init(os_monitor* monitor) {
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes) != 0) {
        return false;
    }
    monitor->ready = pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC) == 0 &&
                     pthread_cond_init(&monitor->condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    if (monitor->ready && pthread_mutex_init(&monitor->mutex, NULL) != 0) {
        pthread_cond_destroy(&monitor->condition);
        monitor->ready = false;
    }
    return monitor->ready;
}

void os_monitor_destroy(os_monitor* monitor) {
    if (monitor->ready) {
        pthread_cond_destroy(&monitor->condition);
        pthread_mutex_destroy(&monitor->mutex);
        monitor->ready = false;
    }
}

void os_monitor_lock(os_monitor* monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void os_monitor_unlock(os_monitor* monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void os_monitor_wake_all(os_monitor* monitor) {
    pthread_cond_broadcast(&monitor->condition);
}

void os_monitor_wait(os_monitor* monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void os_monitor_wait_for(os_monitor* monitor, double seconds) {
    double whole = 0.0;
    const double fraction = modf(os_clock_now() + fmin(seconds, MAX_WAIT_SECONDS), &whole);
    const struct timespec deadline = {(time_t)whole, (long)(fraction * 1e9)};
    pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &deadline);
}

static void* enter_thread(void* argument) {
    const os_thread* const thread = argument;
    thread->run(thread->context);
    return NULL;
}

// The new thread inherits a mask that leaves signals to the application's own threads, apart from
// those that report its own faults.
bool os_thread_start(os_thread* thread, void (*run)(void* context), void* context) {
    thread->run = run;
    thread->context = context;
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    const bool started = pthread_create(&thread->handle, NULL, enter_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return started;
}

void os_thread_join(os_thread* thread) {
    pthread_join(thread->handle, NULL);
}
