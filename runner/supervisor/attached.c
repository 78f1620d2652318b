#include "attached.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/files.h"
#include "trace/trace-log.h"
#include "trace/tracer.h"

static volatile sig_atomic_t attached_pid;

static void forward_signal(int number) {
  int saved = errno;
  kill(attached_pid, number);
  errno = saved;
}

static void handle_signals(void) {
  struct sigaction forward = {.sa_handler = forward_signal, .sa_flags = SA_RESTART};
  struct sigaction ignore = {.sa_handler = SIG_IGN};
  sigaction(SIGTERM, &forward, NULL);
  sigaction(SIGHUP, &forward, NULL);
  /* A terminal sends its signals to the command as well. */
  const struct sigaction *from_keys = isatty(STDIN_FILENO) ? &ignore : &forward;
  sigaction(SIGINT, from_keys, NULL);
  sigaction(SIGQUIT, from_keys, NULL);
  /* A traced command gets its signals only while the tracer runs. */
  sigaction(SIGTSTP, &ignore, NULL);
  sigaction(SIGTTIN, &ignore, NULL);
  sigaction(SIGTTOU, &ignore, NULL);
}

static struct texts lasting_words_in(const char *file) {
  struct buffer content = read_file(file), kept = {0};
  if (!content.bytes) die(file);
  append(&kept, content.bytes, content.size);
  return split_words(kept.bytes, kept.size);
}

/* Node changes bytes that are not UTF-8, so its own arguments and environment are read
 * from /proc. */
static void inherit(struct command *command) {
  struct texts given = lasting_words_in(passing("/proc/%lld/cmdline", command->inherits_from));
  for (size_t back = 1; back < command->words.count && back <= given.count; back++)
    command->words.items[command->words.count - back] = given.items[given.count - back];
  command->env = lasting_words_in(passing("/proc/%lld/environ", command->inherits_from));
}

static void log_failure_to_start(void) {
  log_trace(TRACE_ENTRY_UNSTARTED, 0, WORDS(strerror(errno)));
}

int trace_attached(const char *request_file) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  struct inbox inbox = {read_file(request_file), 0};
  struct message request;
  if (!take_message(&inbox, &request)) die(request_file);
  struct command command = read_command(request);
  if (command.inherits_from) inherit(&command);

  attached_pid = start_traced(&command, (struct start_hooks){.on_failure = log_failure_to_start});
  if (attached_pid < 0) {
    log_failure_to_start();
    _exit(STATUS_NOT_STARTED);
  }
  handle_signals();
  int status = trace_until_end_of(attached_pid);
  log_trace(TRACE_ENTRY_ENDED, 0, WORDS(passing("%d", status)));
  /* The kernel now kills whatever the command has left running. */
  _exit(EXIT_SUCCESS);
}
