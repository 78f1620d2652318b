/* The clock by which commands are timed, in microseconds. It stands still while kit-rt is
 * suspended. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MICROSECONDS_PER_MS = 1000 };
#define NEVER INT64_MAX

/* The system's monotonic time, which every process can read. */
int64_t system_time(void);
int64_t clock_at(int64_t recent_system_time);
int64_t clock_now(void);

void set_clock_stopped(bool is_stopped);
bool is_clock_stopped(void);
