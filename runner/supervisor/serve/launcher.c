#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "clock.h"
#include "enclose.h"
#include "reports.h"
#include "seal.h"

static const struct command *launched;
static volatile sig_atomic_t is_orphaned;

static void report_failure(void) { report(REPORT_NOT_STARTED, WORDS(strerror(errno))); }

static _Noreturn void give_up(void) {
  report_failure();
  _exit(EXIT_SUCCESS);
}

/* The child reports its own id, since the command could stop its parent before that had done so. */
static void prepare_child(void) {
  setpgid(0, 0);
  limit_core(0, launched->core_bytes);
  report(REPORT_STARTED, WORDS(passing("%d", getpid())));
}

static void take_streams(const struct command *command, const int streams[STREAM_COUNT]) {
  for (int number = 0; number < STREAM_COUNT; number++) {
    bool is_input = number == STDIN_FILENO;
    const char *file = is_input && command->input_file ? command->input_file : "/dev/null";
    int source = streams[number];
    if (source < 0 && number == RECORD_FILENO) return;
    if (source < 0) source = open(file, (is_input ? O_RDONLY : O_RDWR) | O_CLOEXEC);
    if (source < 0 || dup2(source, number) < 0) give_up();
  }
}

/* The server sees the end of the output only when the launcher has let go of it too. */
static void drop_streams(const int streams[STREAM_COUNT]) {
  int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  for (int number = 0; number < STREAM_COUNT; number++) {
    if (number != RECORD_FILENO || streams[number] >= 0) dup2(nothing, number);
    if (streams[number] >= 0) close(streams[number]);
  }
}

static pid_t start_untraced(const struct command *command) {
  pid_t pid = vfork();
  if (pid != 0) return pid;
  prepare_child();
  if (!command->is_sealed || seal(command)) exec_command(command);
  report_failure();
  _exit(STATUS_NOT_STARTED);
}

static _Noreturn void kill_family(void) {
  do signal_descendants(getpid(), SIGKILL);
  while (wait(NULL) > 0);
  _exit(EXIT_FAILURE);
}

static void note_orphaning(int number) { is_orphaned = number; }

/* Reaps children until this one ends, or with -1 until none is left. */
static int wait_until_end_of(pid_t pid) {
  for (;;) {
    if (is_orphaned) kill_family();
    int status = 0;
    pid_t ended = waitpid(-1, &status, 0);
    if (ended < 0 ? errno != EINTR : ended == pid) return status;
  }
}

/* If the server is killed, the command must not live on. The kernel sees to that for a
 * traced one. */
static void follow_server(pid_t server, bool is_traced) {
  if (!is_traced) sigaction(SIGHUP, &(struct sigaction){.sa_handler = note_orphaning}, NULL);
  prctl(PR_SET_PDEATHSIG, is_traced ? SIGKILL : SIGHUP);
  if (getppid() != server) _exit(EXIT_FAILURE);
}

static bool has_children(void) {
  siginfo_t child;
  return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

void launch(struct command *command, const int streams[STREAM_COUNT], int channel, pid_t server) {
  struct start_hooks hooks = {prepare_child, report_failure, open_reports(channel)};
  launched = command;
  bool is_traced = command->trace_log;
  setpgid(0, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  follow_server(server, is_traced);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);

  if (command->new_folder && !make_folder(command->new_folder)) give_up();
  if (command->enclosure_log && !enclose(command)) give_up();
  if (command->cwd && chdir(command->cwd) != 0) give_up();
  take_streams(command, streams);
  pid_t pid = is_traced ? start_traced(command, hooks) : start_untraced(command);
  if (pid < 0) give_up();
  /* A plain test's streams stay open here, so that its end wakes the server only once. */
  if (is_traced || command->takes_input || command->waits_for_output) drop_streams(streams);

  int (*await)(pid_t) = is_traced ? trace_until_end_of : wait_until_end_of;
  const char *status = passing("%d", await(pid)), *time = passing("%lld", (long long)system_time());
  bool has_leftovers = has_children();
  report(REPORT_EXITED, WORDS(status, time, has_leftovers ? "1" : "0"));
  if (has_leftovers) await(-1);
  _exit(EXIT_SUCCESS);
}
