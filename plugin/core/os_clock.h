#ifndef CORE_OS_CLOCK_H
#define CORE_OS_CLOCK_H

// Seconds from some fixed moment. It never goes back.
double os_clock_now(void);

#endif
