/* A seccomp filter stops the command at a few system calls, and its parent handles each stop. */
#pragma once

#include <sys/types.h>

#include "../command.h"
#include "cores.h"
#include "gate.h"

/* How a launcher's tracer reaches kit-rt. `hear` is for when `descriptor` can be read. */
struct kit_line {
  asker *ask;
  teller *tell;
  void (*hear)(void);
  int descriptor;
};

struct start_hooks {
  /* These run in the child: at first, and with errno set if the command cannot be started. */
  void (*prepare)(void), (*on_failure)(void);
  struct kit_line kit;
};

/* Starts the command as a traced child. Gives its id, or -1 with errno set. */
pid_t start_traced(struct command *command, struct start_hooks hooks);
/* Handles stops until this child ends, and gives its status. With -1 it goes on until none
 * is left. */
int trace_until_end_of(pid_t pid);
