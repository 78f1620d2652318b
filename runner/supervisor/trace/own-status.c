#include "own-status.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "trace-log.h"
#include "tracee.h"

static const char *with_field(const char *status, const char *field, const char *value) {
  const char *line = strstr(status, passing("\n%s:", field));
  const char *rest = line ? strchr(line + 1, '\n') : NULL;
  if (!rest) return status;
  return passing("%.*s\n%s:\t%s%s", (int)(line - status), status, field, value, rest);
}

const char *untraced_status_for(const char *path, uint64_t flags) {
  /* The filter lets reads with O_CLOEXEC pass, which spares every loader a stop for each library. */
  if (flags & (O_ACCMODE | O_CLOEXEC) || !is_same(path, "/proc/self/status")) return NULL;
  const char *status = status_of(tracee_id());
  /* A program that has become another user could not open the copy. */
  if (!status || status_number(status, "Uid") != getuid()) return NULL;
  status = with_field(with_field(status, "TracerPid", "0"), "State", "R (running)");
  const char *copy = passing("%s.status.%d", traced->trace_log, tracee_id());
  /* The thread may still have an earlier copy open. */
  unlink(copy);
  int descriptor = create_log(copy);
  bool is_written = descriptor >= 0 && write_all(descriptor, status, strlen(status));
  close_and_forget(&descriptor);
  return is_written ? copy : NULL;
}
