#include "command-limits.h"

#include "../base/processes.h"
#include "clock.h"
#include "events.h"
#include "replies.h"

enum { MEMORY_CHECK_PERIOD = 500 * MICROSECONDS_PER_MS };

void set_deadline(struct child *child) {
  if (child->has_ending || child->command.timeout_ms == 0) return;
  int64_t from = child->held_since == NEVER ? clock_now() : child->held_since;
  child->deadline = from + child->command.timeout_ms * MICROSECONDS_PER_MS;
}

void start_limits(struct child *child) {
  child->started_at = clock_now();
  set_deadline(child);
  if (child->command.memory_bytes) child->next_memory_check = clock_now() + MEMORY_CHECK_PERIOD;
}

void hold_clock(struct child *child) { child->held_since = clock_now(); }

void release_clock(struct child *child) {
  if (child->held_since == NEVER) return;
  int64_t held = clock_now() - child->held_since;
  child->held_since = NEVER;
  child->started_at += held;
  if (child->deadline != NEVER) child->deadline += held;
}

void wait_for_limits(const struct child *child) {
  if (child->held_since == NEVER) wait_until(child->deadline);
  wait_until(child->next_memory_check);
}

/* A resource limit will not do, since a tool that is built with a sanitizer reserves terabytes. */
static long long resident_bytes_of(const struct child *child) {
  struct ids family = descendants_of(child->launcher);
  long long kilobytes = 0;
  for (size_t at = 0; at < family.count; at++)
    kilobytes += (long long)status_number(status_of(family.items[at]), "VmRSS");
  return kilobytes * 1024;
}

void enforce_limits(struct child *child) {
  int64_t now = clock_now();
  if (now >= child->deadline && child->held_since == NEVER) {
    settle(child, ENDING_TIMED_OUT, "", now);
    if (child->command.outlives_deadline) reply_words(AT_ONCE, REPLY_DEADLINE, child->id, NO_WORDS);
    else kill_child(child);
  }
  if (now < child->next_memory_check) return;
  child->next_memory_check = now + MEMORY_CHECK_PERIOD;
  if (child->launcher == 0 || resident_bytes_of(child) <= child->command.memory_bytes) return;
  settle(child, ENDING_OVER_MEMORY, "", now);
  kill_child(child);
}
