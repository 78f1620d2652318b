#pragma once

#include <sys/types.h>

#include "../command.h"

/* The command that this process traces. */
extern const struct command *traced;

/* Empties the command's `traceLog`. Returns false if that cannot be written. */
bool start_trace_log(const struct command *command);
void log_trace(enum trace_entry kind, pid_t pid, struct texts words);
