/* The tracer's part in the fork servers that forks/fork-request.h describes. */
#pragma once

#include "exec-call.h"
#include "programs.h"

#include <sys/types.h>

/* Makes the selected tracee's exec start a relay, if it is of such a tool and a worker would be the
 * same as a new process in every way. `status` is the text of its status file. */
void try_relay(const struct exec_call *call, const struct program *program, const char *status);

/* What a relay does with files and sockets is no part of the build. */
bool is_relay(pid_t pid);
/* These three tell of a new process, of the selected tracee's look at a path, and of a process's
 * end. */
void note_possible_server(pid_t pid);
void note_look(const char *path);
void forget_relay(pid_t pid);
