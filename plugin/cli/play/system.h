// The play command's calls to the operating system.
#ifndef CLI_PLAY_SYSTEM_H
#define CLI_PLAY_SYSTEM_H

#include <stdbool.h>

// From now on, SIGINT and SIGTERM ask for the end.
void system_catch_signals(void);
bool system_wants_end(void);

// On a clock that only goes forward.
double system_seconds(void);

// Accepts a negative time.
void system_sleep(double seconds);

#endif
