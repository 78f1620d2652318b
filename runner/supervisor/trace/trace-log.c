#include "trace-log.h"

#include <stdlib.h>
#include <unistd.h>

#include "../base/files.h"

const struct command *traced;
static int trace_log;

bool start_trace_log(const struct command *command) {
  traced = command;
  trace_log = create_log(command->trace_log);
  return trace_log >= 0;
}

void log_trace(enum trace_entry kind, pid_t pid, struct texts words) {
  /* A log with a gap could hide a failure, so on a full disk the tracer ends, and the
   * command too. */
  if (!write_words(trace_log, kind, (uint32_t)pid, words)) _exit(EXIT_FAILURE);
}
