#include "stops.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../base/text.h"
#include "notices.h"

enum { NOTICES, LINE_TO_KIT, STOP_SIGNALS, SOURCE_COUNT };

static int line_to_kit = -1, stop_signals = -1;
static void (*hear_kit)(void);

void listen_while_waiting(int descriptor, void (*hear)(void)) {
  line_to_kit = descriptor;
  hear_kit = hear;
}

static void queue_stop_signals(void) {
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, NULL);
  if ((stop_signals = signalfd(-1, &child, SFD_NONBLOCK | SFD_CLOEXEC)) < 0) die("signalfd");
}

static void work_until_signal(void) {
  struct pollfd sources[SOURCE_COUNT] = {
      {notice_descriptor(), POLLIN, 0}, {line_to_kit, POLLIN, 0}, {stop_signals, POLLIN, 0}};
  for (; !sources[STOP_SIGNALS].revents; release_passing()) {
    if (poll(sources, SOURCE_COUNT, -1) < 0) return;
    /* This comes first, since a notice may lead to a question, whose answer empties the line. */
    if (sources[LINE_TO_KIT].revents) hear_kit();
    if (sources[NOTICES].revents & POLLIN) answer_notice();
    /* No process that could give a notice is left. */
    else if (sources[NOTICES].revents) sources[NOTICES].fd = -1;
  }
  struct signalfd_siginfo signal;
  if (read(stop_signals, &signal, sizeof signal) < 0 && errno != EAGAIN) die("read");
}

pid_t await_stop(int *status) {
  bool has_other_work = notice_descriptor() >= 0 || line_to_kit >= 0;
  if (has_other_work && stop_signals < 0) queue_stop_signals();
  for (;;) {
    pid_t tid = waitpid(-1, status, __WALL | (has_other_work ? WNOHANG : 0));
    if (tid == 0) work_until_signal();
    else if (tid > 0 || errno != EINTR) return tid;
  }
}
