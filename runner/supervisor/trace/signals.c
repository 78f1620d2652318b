#include "signals.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "../base/processes.h"
#include "exec.h"
#include "trace-log.h"

static bool can_kill(int signal) {
  static const int HARMLESS[] = {SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP,
                                 SIGTTIN, SIGTTOU, SIGURG,  SIGWINCH};
  for (size_t at = 0; at < COUNT_OF(HARMLESS); at++)
    if (signal == HARMLESS[at]) return false;
  return true;
}

/* Takes qemu's cores of this process out of the project's folders. Gives the kept one, or "". */
static const char *collect_cores(pid_t tid, pid_t pid) {
  const char *cwd = passing("/proc/%d/cwd", tid), *ending = passing("_%d.core", pid), *kept = "";
  DIR *folder = opendir(cwd);
  for (struct dirent *entry; folder && (entry = readdir(folder));) {
    if (!starts_with(entry->d_name, "qemu_") || !ends_with(entry->d_name, ending)) continue;
    const char *core = passing("%s/%s", cwd, entry->d_name);
    /* Each core replaces the one before, so a test that crashes often cannot fill the disk. */
    const char *place = passing("%s.core", traced->trace_log);
    if (is_running_guest(pid) && (rename(core, place) == 0 || run_tool(WORDS("mv", core, place))))
      kept = place;
    else unlink(core);
  }
  if (folder) closedir(folder);
  return kept;
}

int on_signal(pid_t tid, int signal, pid_t command_pid) {
  const char *status = can_kill(signal) ? status_of(tid) : NULL;
  pid_t pid = (pid_t)status_number(status, "Tgid");
  if (pid == 0 || status_has_signal(status, "SigCgt", signal) ||
      status_has_signal(status, "SigIgn", signal))
    return signal;

  /* qemu stops in its gdb stub only for a signal that it catches. */
  const char *number = passing("%d", signal);
  if (pid == command_pid && has_text(traced->diverts, number) &&
      status_has_signal(status, "SigCgt", SIGQUIT) &&
      !status_has_signal(status, "SigBlk", SIGQUIT)) {
    log_trace(TRACE_ENTRY_DIVERTED, tid, WORDS(number));
    return SIGQUIT;
  }

  /* The signal will kill the process, which must not leave a core of qemu itself. */
  limit_core(pid, 0);
  const char *core = traced->guest_core_bytes ? collect_cores(tid, pid) : "";
  if (is_running_guest(pid)) log_trace(TRACE_ENTRY_SIGNAL, pid, WORDS(number, core));
  return signal;
}
