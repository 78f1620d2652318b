#include "server.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "children.h"
#include "clerks.h"
#include "clock.h"
#include "events.h"
#include "queue.h"
#include "replies.h"
#include "strays.h"
#include "streams.h"
#include "suspend.h"

enum { LAST_WAIT_MS = 3000, LAST_POLL_MS = 50 };

static bool is_serving = true;
static int signal_queue;

static void start_or_queue(struct message request) {
  struct command command = read_command(request);
  if (command.shared_cores) join_queue(request.number, command);
  else start_child(request.number, command);
}

static void carry_out(struct message request) {
  struct child *child = child_with_id(request.number);
  switch ((enum request)request.kind) {
    case REQUEST_START:
      start_or_queue(request);
      return;
    case REQUEST_INPUT:
      if (child) add_input(child, request.bytes, request.size);
      return;
    case REQUEST_END_INPUT:
      if (child) end_input(child);
      return;
    case REQUEST_KILL:
      kill_by_request(request.number);
      return;
    case REQUEST_PROCEED:
    case REQUEST_GRANT_CORE:
      if (child) pass_to_launcher(child, request);
      return;
    case REQUEST_UNPACK:
    case REQUEST_REMOVE:
      hand_to_clerk(request);
      return;
  }
  errno = EPROTO;
  die("a request");
}

static void read_requests(void *inbox) {
  is_serving = is_serving && fill_inbox(inbox, STDIN_FILENO);
  for (struct message request; is_serving && take_message(inbox, &request);) carry_out(request);
}

static void stop_serving(void *unused) {
  (void)unused;
  is_serving = false;
}

static void send_more(void *unused) {
  (void)unused;
  send_replies();
}

/* Returns false if the server has no children left. */
static bool reap(void) {
  int status;
  pid_t pid;
  while ((pid = waitpid(-1, &status, WNOHANG)) > 0) note_reaped(pid, status);
  return pid == 0;
}

static void read_signal(void *unused) {
  (void)unused;
  struct signalfd_siginfo signal;
  if (read(signal_queue, &signal, sizeof signal) != sizeof signal) return;
  bool is_from_kit = (pid_t)signal.ssi_pid == getppid();
  if (signal.ssi_signo == SIGTSTP && is_from_kit) suspend_commands();
  if (signal.ssi_signo == SIGCONT) resume_commands();
  if (signal.ssi_signo != SIGCHLD) return;
  reap();
  kill_strays();
}

/* A signal that is sent to all of kit-rt's processes must leave the server to clean up
 * after them. */
static void queue_signals(void) {
  static const int QUEUED[] = {SIGCHLD, SIGTSTP, SIGCONT, SIGPIPE, SIGXFSZ,
                               SIGHUP,  SIGINT,  SIGQUIT, SIGTERM};
  sigset_t queued;
  sigemptyset(&queued);
  for (size_t at = 0; at < COUNT_OF(QUEUED); at++) sigaddset(&queued, QUEUED[at]);
  sigprocmask(SIG_BLOCK, &queued, NULL);
  /* This takes descriptor 3, so no later one has a number that a command's own streams will get. */
  signal_queue = signalfd(-1, &queued, SFD_NONBLOCK | SFD_CLOEXEC);
  if (signal_queue < 0) die("signalfd");
}

/* When a guest crashes, the kernel may dump all of qemu too. This keeps that dump small. */
static void shrink_cores(void) {
  limit_core(0, 0);
  int filter = open("/proc/self/coredump_filter", O_WRONLY | O_CLOEXEC);
  write_all(filter, "0", 1);
  close_and_forget(&filter);
}

/* Whatever started kit-rt may have left descriptors open, which no test should get. */
static void close_inherited(void) {
  struct ids open = own_descriptors();
  for (size_t at = 0; at < open.count; at++)
    if (open.items[at] > STDERR_FILENO) close(open.items[at]);
}

static void kill_everything(void) {
  kill_children();
  for (int64_t end = system_time() + LAST_WAIT_MS * MICROSECONDS_PER_MS; system_time() < end;) {
    struct signalfd_siginfo signal;
    while (read(signal_queue, &signal, sizeof signal) > 0) continue;
    if (!reap()) return;
    signal_descendants(getpid(), SIGKILL);
    poll(&(struct pollfd){signal_queue, POLLIN, 0}, 1, LAST_POLL_MS);
  }
}

int serve(const char *scratch) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  close_inherited();
  queue_signals();
  shrink_cores();
  start_clerks();
  fcntl(STDOUT_FILENO, F_SETFL, O_NONBLOCK);
  reply_words(AT_ONCE, REPLY_READY, 0, NO_WORDS);

  static struct inbox requests;
  while (is_serving) {
    if (replies_due_at() <= clock_now()) send_replies();
    if (replies_due_at() <= clock_now()) wait_for(STDOUT_FILENO, POLLOUT, send_more, NULL);
    else wait_until(replies_due_at());
    /* This comes first, so that nothing starts for a kit-rt that has just been killed. */
    wait_for(STDIN_FILENO, POLLRDHUP, stop_serving, NULL);
    if (!is_clock_stopped()) wait_for(STDIN_FILENO, POLLIN, read_requests, &requests);
    wait_for_clerks();
    wait_for_children();
    wait_for(signal_queue, POLLIN, read_signal, NULL);
    await_events();
    advance_children();
    if (is_serving) start_queued_children();
    release_passing();
  }
  kill_everything();
  remove_tree(scratch);
  return EXIT_SUCCESS;
}
