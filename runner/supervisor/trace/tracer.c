#include "tracer.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/table.h"
#include "confine.h"
#include "enclosed.h"
#include "exec.h"
#include "filter.h"
#include "forked-tools.h"
#include "notices.h"
#include "programs.h"
#include "qemu-deaths.h"
#include "signals.h"
#include "stops.h"
#include "trace-log.h"
#include "tracee.h"
#include "use-log.h"
#include "uses.h"

#ifndef PTRACE_EVENT_STOP
#define PTRACE_EVENT_STOP 128
#endif

enum {
  TRACE_OPTIONS = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                  PTRACE_O_TRACECLONE | PTRACE_O_TRACESECCOMP | PTRACE_O_EXITKILL,
  /* The signal of the stop at a call's end. */
  CALL_ENDED = SIGTRAP | 0x80,
  EVENT_SHIFT = 16,
};

static pid_t command_pid;
/* For each thread that is in uname, the address of its answer. */
static struct table uname_answers;

/* Gives the reason why this process cannot be traced, or NULL once it is. */
static const char *become_traced(int channel) {
  int failure;
  if (!NATIVE_ARCH) return "this kind of processor is not supported";
  if (read(channel, &failure, sizeof failure) != sizeof failure) _exit(STATUS_REFUSED);
  if (failure) return passing("ptrace: %s", strerror(failure));
  return install_filters(channel) ? NULL : passing("seccomp: %s", strerror(errno));
}

/* Without the tracer, only the command itself can be put under the emulator. */
static void emulate_alone(struct command *command) {
  struct program program = inspect_program(command->words.items[0]);
  if (command->emulator.count == 0 || !is_guest(&program)) return;
  struct texts words = {0};
  add_emulator_words(&words, program.path, command->words.items[0], NO_WORDS);
  add_texts(&words, texts_from(command->words, 1));
  command->words = words;
}

static _Noreturn void run_as_tracee(struct command *command, struct start_hooks hooks,
                                    int channel) {
  if (hooks.prepare) hooks.prepare();
  const char *refusal = become_traced(channel);
  if (refusal) {
    log_trace(TRACE_ENTRY_UNTRACED, 0, WORDS(refusal));
    if (!command->may_go_untraced) _exit(STATUS_REFUSED);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    emulate_alone(command);
  }
  exec_command(command);
  hooks.on_failure();
  _exit(STATUS_NOT_STARTED);
}

pid_t start_traced(struct command *command, struct start_hooks hooks) {
  int ends[2];
  if (!start_trace_log(command) || !start_use_log() || !start_enclosure_log() ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return -1;
  note_command_output();
  start_gate(hooks.kit.ask);
  start_rationing(hooks.kit.tell);
  if (command->rations_cores) listen_while_waiting(hooks.kit.descriptor, hooks.kit.hear);
  command_pid = fork();
  if (command_pid < 0) return -1;
  if (command_pid == 0) {
    close(ends[1]);
    run_as_tracee(command, hooks, ends[0]);
  }
  int failure = ptrace(PTRACE_SEIZE, command_pid, 0L, (long)TRACE_OPTIONS) == 0 ? 0 : errno;
  write_all(ends[1], &failure, sizeof failure);
  close(ends[0]);
  if (NATIVE_ARCH && !failure) receive_notices(ends[1]);
  close(ends[1]);
  note_first_process(command_pid);
  return command_pid;
}

static unsigned long event_message(pid_t tid) {
  unsigned long message = 0;
  ptrace(PTRACE_GETEVENTMSG, tid, 0L, &message);
  return message;
}

static long *uname_answer_of(pid_t tid) { return number_in(&uname_answers, passing("%d", tid)); }

/* Besides the requests of ptrace that let a thread go on, there is this. */
enum { STAY_STOPPED = -1 };

static int on_exec_call(pid_t tid, bool is_execveat) {
  bool begins_task = is_about_to_begin_task();
  on_exec(is_execveat);
  forget_memory_of(tid);
  return !begins_task || take_core(tid) ? PTRACE_CONT : STAY_STOPPED;
}

/* Handles a call that the filter has stopped, and says how the thread is to go on. */
static int on_call(pid_t tid) {
  if (!select_tracee(tid)) return PTRACE_CONT;
  long number = call_number();
  const struct call *call = call_numbered(number);
  if (traced->own_folders.count > 0 && event_message(tid) == OPAQUE_CALL)
    gate_use(USE_UNKNOWN, "a system call that kit-rt cannot follow");
  else if (call) on_file_call(call);
  else if (number == SYS_execve || number == SYS_execveat)
    return on_exec_call(tid, number == SYS_execveat);
  else if (number == SYS_mmap) on_mapping_of_code();
  else if (number == SYS_write) die_if_trap_notice();
  else if (number == SYS_uname && traced->processor) {
    *uname_answer_of(tid) = (long)call_argument(0);
    return PTRACE_SYSCALL;
  }
  return PTRACE_CONT;
}

static void on_uname_end(pid_t tid) {
  uint64_t field = (uint64_t)*uname_answer_of(tid) + offsetof(struct utsname, machine);
  if (select_tracee(tid)) poke(field, traced->processor, strlen(traced->processor) + 1);
}

static void on_stop(pid_t tid, int status) {
  int signal = WSTOPSIG(status), event = status >> EVENT_SHIFT, resume = PTRACE_CONT, delivered = 0;
  /* A new thread's first stop is of this kind. */
  if (event == PTRACE_EVENT_STOP && signal == SIGTRAP) note_possible_server(tid);
  if (event == PTRACE_EVENT_SECCOMP) resume = on_call(tid);
  /* With another signal than SIGTRAP the whole process has been stopped, and must stay so. */
  else if (event == PTRACE_EVENT_STOP) resume = signal == SIGTRAP ? PTRACE_CONT : PTRACE_LISTEN;
  else if (event) note_new_thread((pid_t)event_message(tid), tid);
  else if (signal == CALL_ENDED) on_uname_end(tid);
  else {
    restart_noticed_call(tid);
    delivered = on_signal(tid, signal, command_pid);
  }

  if (was_forbidden()) kill(tid, SIGKILL);
  else if (resume != STAY_STOPPED) ptrace(resume, tid, 0L, (long)delivered);
}

int trace_until_end_of(pid_t pid) {
  for (int status = 0;; release_passing()) {
    pid_t tid = await_stop(&status);
    if (tid < 0) return status;
    if (WIFSTOPPED(status)) {
      on_stop(tid, status);
      continue;
    }
    forget_memory_of(tid);
    forget_relay(tid);
    release_core(tid);
    note_thread_end(tid, status);
    on_process_end(tid, status);
    if (tid != pid) continue;
    stop_delaying_uses();
    return status;
  }
}
