#include "cores.h"

#include <string.h>
#include <sys/ptrace.h>

#include "../base/table.h"
#include "trace-log.h"

static teller *tell_kit;
static long granted_cores, used_cores;
static bool has_asked_for_core;
static struct table core_holders;
/* The ids of the children that wait, the oldest first. */
static struct buffer held_children;

static long *holder_flag(pid_t child) { return number_in(&core_holders, passing("%d", child)); }

void start_rationing(teller *tell) { tell_kit = traced->rations_cores ? tell : NULL; }

static bool has_free_core(void) { return used_cores < 1 + granted_cores; }

static void use_core(pid_t child) {
  *holder_flag(child) = true;
  used_cores++;
}

static void balance_cores(void) {
  while (held_children.size > 0 && has_free_core()) {
    pid_t child;
    memcpy(&child, held_children.bytes, sizeof child);
    drop_start(&held_children, sizeof child);
    /* This fails for a child that was killed while it waited. */
    if (ptrace(PTRACE_CONT, child, 0L, 0L) == 0) use_core(child);
  }
  if (held_children.size > 0 && !has_asked_for_core) tell_kit(REPLY_WANTS_CORE);
  has_asked_for_core |= held_children.size > 0;
  for (; granted_cores > 0 && has_free_core(); granted_cores--) tell_kit(REPLY_FREES_CORE);
}

bool take_core(pid_t child) {
  if (!tell_kit || *holder_flag(child)) return true;
  if (has_free_core()) {
    use_core(child);
    return true;
  }
  append(&held_children, &child, sizeof child);
  balance_cores();
  return false;
}

void release_core(pid_t child) {
  if (!tell_kit || !*holder_flag(child)) return;
  *holder_flag(child) = false;
  used_cores--;
  balance_cores();
}

void on_core_granted(void) {
  has_asked_for_core = false;
  granted_cores++;
  balance_cores();
}
