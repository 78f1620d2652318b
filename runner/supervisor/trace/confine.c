#include "confine.h"

#include <signal.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "change.h"
#include "trace-log.h"
#include "tracee.h"

static bool has_forbidden;
/* The files and folders that kit-rt will put back as they were, with all that is in them. */
static struct texts undoable;

bool was_forbidden(void) { return has_forbidden; }

/* The kernel skips the call of a thread that is killed at this stop. */
void forbid(const char *deed) {
  has_forbidden = true;
  log_trace(TRACE_ENTRY_FORBIDDEN, tracee_id(), WORDS(deed));
  signal_descendants(getpid(), SIGKILL);
}

static bool make_undoable(const char *place) {
  const char *copy = exists(place) ? passing("%s.copy%zu", traced->trace_log, undoable.count) : "";
  if (*copy && !run_tool(WORDS("cp", "-a", place, copy))) return false;
  add_text(&undoable, copy_of(place));
  log_trace(TRACE_ENTRY_CHANGED, tracee_id(), WORDS(place, copy));
  return true;
}

static bool allow_change(enum use use, struct change change) {
  if (change.may_be_elsewhere) return false;
  if (is_inside_any(undoable, change.place)) return true;
  bool is_temporary = use == USE_CREATE && has_text(traced->temporary_folders, change.folder);
  bool is_restored = traced->restored_folder && is_inside(traced->restored_folder, change.place);
  if (is_temporary || is_restored) return make_undoable(change.place);
  return is_inside(traced->confined_to, change.place);
}

void confine_use(enum use use, const char *subject) {
  if (has_forbidden) return;
  if (use == USE_UNKNOWN) {
    forbid(passing("use %s", subject));
    return;
  }
  struct change change = change_by(use, subject);
  if (change.place && !allow_change(use, change)) forbid(passing("change %s", change.place));
}
