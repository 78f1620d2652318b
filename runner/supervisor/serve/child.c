#include "child.h"

#include <signal.h>

#include "clock.h"

/* How long to wait for killed processes. One may be stuck in the kernel, or be another user's. */
enum { LONGEST_DYING = 2000 * MICROSECONDS_PER_MS };

void settle(struct child *child, enum ending ending, const char *detail, int64_t ended_at) {
  if (child->has_ending) return;
  child->has_ending = true;
  child->ending = ending;
  child->ending_detail = copy_of(detail);
  child->duration = ended_at > child->started_at ? ended_at - child->started_at : 0;
  child->deadline = child->next_memory_check = NEVER;
}

void kill_child(struct child *child) {
  if (child->stop_waiting_at != NEVER) return;
  child->stop_waiting_at = clock_now() + LONGEST_DYING;
  /* A whole group dies at once, so that none of it can fork or act on another's death. */
  if (child->pid > 0 && !child->has_exited) kill(-child->pid, SIGKILL);
  if (child->launcher > 0) kill(child->launcher, SIGKILL);
}
