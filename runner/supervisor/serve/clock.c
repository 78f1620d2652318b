#include "clock.h"

#include <time.h>

static int64_t stopped_at = NEVER, time_stopped;

int64_t system_time(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

int64_t clock_at(int64_t recent_system_time) {
  return (recent_system_time < stopped_at ? recent_system_time : stopped_at) - time_stopped;
}

int64_t clock_now(void) { return clock_at(system_time()); }

bool is_clock_stopped(void) { return stopped_at != NEVER; }

void set_clock_stopped(bool is_stopped) {
  if (is_stopped == is_clock_stopped()) return;
  if (!is_stopped) time_stopped += system_time() - stopped_at;
  stopped_at = is_stopped ? system_time() : NEVER;
}
