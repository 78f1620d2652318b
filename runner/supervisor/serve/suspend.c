#include "suspend.h"

#include <signal.h>
#include <unistd.h>

#include "../base/processes.h"
#include "../base/table.h"
#include "clock.h"

/* A process may fork just before it stops, so the search is repeated until it finds nothing new. */
enum { MOST_STOPPING_ROUNDS = 100 };

void suspend_commands(void) {
  set_clock_stopped(true);
  struct table stopped = {0};
  bool has_found_more = true;
  for (int round = 0; has_found_more && round < MOST_STOPPING_ROUNDS; round++) {
    has_found_more = false;
    struct ids family = descendants_of(getpid());
    for (size_t at = 0; at < family.count; at++) {
      if ((*number_in(&stopped, passing("%d", family.items[at])))++) continue;
      kill(family.items[at], SIGSTOP);
      has_found_more = true;
    }
  }
  clear_table(&stopped);
}

void resume_commands(void) {
  if (!is_clock_stopped()) return;
  /* Children go on first, so that no parent ever sees one of them stopped. */
  struct ids family = descendants_of(getpid());
  while (family.count > 0) kill(family.items[--family.count], SIGCONT);
  set_clock_stopped(false);
}
