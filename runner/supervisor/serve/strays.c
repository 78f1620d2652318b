#include "strays.h"

#include <signal.h>
#include <unistd.h>

#include "../base/processes.h"
#include "children.h"
#include "clerks.h"

static bool may_have_strays;

void expect_strays(void) { may_have_strays = true; }

bool are_strays_left(void) { return may_have_strays; }

void kill_strays(void) {
  if (!may_have_strays) return;
  may_have_strays = false;
  struct ids adopted = children_of(getpid());
  for (size_t at = 0; at < adopted.count; at++) {
    pid_t pid = adopted.items[at];
    if (is_launcher(pid) || is_clerk(pid)) continue;
    /* A daemon leads a group of its own, which could fork faster than it is killed one by one. */
    kill(-pid, SIGKILL);
    may_have_strays |= kill(pid, SIGKILL) == 0;
  }
}
