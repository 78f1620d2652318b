#include "exec.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "../base/table.h"
#include "exec-call.h"
#include "forked-tools.h"
#include "gate.h"
#include "programs.h"
#include "trace-log.h"
#include "tracee.h"
#include "use-log.h"

/* A variable whose value ends in this and seven digits gets each guest's process id there. */
#define GUEST_MARK ".kit-rt-guest."
enum { GUEST_DIGITS = 7, MMAP_DESCRIPTOR = 4 };

/* With this variable qemu would print its version and exit 0, so it gets it only to pass it on. */
#define VERSION_VARIABLE "QEMU_VERSION="

static const char *command_output;
static struct table running_guests, handed_over, mapped_files;

void note_command_output(void) {
  const char *target = link_target("/proc/self/fd/1");
  command_output = copy_of(target ? target : "");
}

static long *guest_flag(pid_t pid) { return number_in(&running_guests, passing("%d", pid)); }

bool is_running_guest(pid_t pid) { return *guest_flag(pid); }

void on_process_end(pid_t pid, int status) {
  if (is_running_guest(pid)) log_trace(TRACE_ENTRY_EXITED, pid, WORDS(passing("%d", status)));
  *guest_flag(pid) = false;
}

/* One start of a program, as the kernel will see it once it has read any script's first line. */
struct start {
  pid_t pid, parent;
  const char *cwd;
  struct program program;
  /* The words that stand in place of the call's first argument. */
  struct texts leading;
};

static void log_list(enum trace_entry kind, pid_t pid, struct texts *words) {
  log_trace(kind, pid, *words);
  passing_memory(words->items);
}

static void note_program(const char *path) {
  if (is_relay(tracee_id())) return;
  gate_use(USE_READ, path);
  log_use(USE_READ, path);
  flush_uses();
}

/* A script's interpreter may be a guest too. */
static void follow_script(const struct exec_call *call, struct start *start) {
  const char *name, *option;
  if (!find_interpreter(&start->program, &name, &option)) return;
  note_program(*name == '/' ? name : passing("%s/%s", start->cwd, name));
  struct program interpreter = inspect_program(reachable(AT_FDCWD, name));
  if (!interpreter.path) return;
  if (!is_guest(&interpreter)) {
    log_trace(TRACE_ENTRY_HOST, tracee_id(),
              WORDS(interpreter.path, interpreter.signature, start->cwd));
    return;
  }
  start->program = interpreter;
  start->leading.items[0] = name;
  if (*option) add_text(&start->leading, option);
  add_text(&start->leading, call->path);
}

static bool is_clang(const struct program *program) {
  const char *name = strrchr(program->path, '/');
  if (!name || starts_with(program->head, "#!")) return false;
  return is_same(name, "/clang") ||
         (starts_with(name, "/clang-") && consists_of(name + strlen("/clang-"), DIGITS "."));
}

static void log_host_program(const struct exec_call *call, const struct start *start) {
  bool is_relative = starts_with(call->path, "./") || starts_with(call->path, "../");
  struct texts words = {0};
  add_texts(&words, WORDS(start->program.path, start->program.signature, start->cwd,
                          is_relative ? "1" : ""));
  /* Only its arguments tell which machine clang compiles for. */
  if (is_clang(&start->program)) add_texts(&words, call->arguments.texts);
  log_list(TRACE_ENTRY_HOST, start->pid, &words);
}

static void log_guest(const struct exec_call *call, const struct start *start, struct texts env) {
  struct texts words = {0}, rest = texts_from(call->arguments.texts, 1);
  add_texts(&words, WORDS(passing("%d", start->parent), start->program.path, start->cwd,
                          tracee_link("fd/0"), passing("%zu", start->leading.count + rest.count)));
  add_texts(&words, start->leading);
  add_texts(&words, rest);
  add_texts(&words, env);
  log_list(TRACE_ENTRY_GUEST, start->pid, &words);

  const char *output = tracee_link("fd/1");
  if (is_same(output, command_output)) return;
  struct stat facts;
  long long size = stat(reachable(STDOUT_FILENO, ""), &facts) == 0 ? facts.st_size : 0;
  log_trace(TRACE_ENTRY_REDIRECTED, start->pid, WORDS(output, passing("%lld", size)));
}

static void number_variables(struct remote_texts env, pid_t pid) {
  for (size_t at = 0; at < env.texts.count; at++) {
    const char *variable = env.texts.items[at];
    if (strlen(variable) < strlen(GUEST_MARK) + GUEST_DIGITS) continue;
    size_t digits_at = strlen(variable) - GUEST_DIGITS;
    if (starts_with(variable + digits_at - strlen(GUEST_MARK), GUEST_MARK) &&
        consists_of(variable + digits_at, DIGITS))
      poke(env.addresses[at] + digits_at, passing("%0*d", GUEST_DIGITS, pid), GUEST_DIGITS);
  }
}

static long *handover_flag(pid_t pid, const char *program) {
  return number_in(&handed_over, passing("%d %s", pid, program));
}

/* A wrapper such as `nice` runs a program for the host's processor itself, and must not get it
 * again. */
static bool comes_from_wrapper(const struct start *start) {
  if (traced->argv0_option || has_text(traced->guest_folders, "")) return false;
  long *own = handover_flag(start->pid, start->program.path);
  long *parents = handover_flag(start->parent, start->program.path);
  bool was_handed_over = *own || *parents;
  *parents = false;
  *own = !was_handed_over;
  return was_handed_over;
}

static bool is_replaced(const char *program, struct texts arguments) {
  static long long matches;
  struct texts wanted = traced->replaced_words;
  if (wanted.count == 0 || !is_same(wanted.items[0], program)) return false;
  if (traced->matches_arguments && wanted.count != arguments.count + 1) return false;
  for (size_t at = 1; traced->matches_arguments && at < wanted.count; at++)
    if (!is_same(wanted.items[at], arguments.items[at - 1])) return false;
  return ++matches == traced->replaced_start;
}

static void emulate(struct exec_call *call, const struct start *start, struct remote_texts env) {
  struct texts words = {0}, options = {0};
  for (size_t at = 0; traced->argv0_option && at < env.texts.count; at++) {
    if (!starts_with(env.texts.items[at], VERSION_VARIABLE)) continue;
    if (options.count == 0) add_texts(&options, WORDS("-E", env.texts.items[at]));
    env.addresses[at] = 0;
  }
  bool keeps_arguments = !is_replaced(start->program.path, texts_from(call->arguments.texts, 1));
  if (keeps_arguments) {
    add_emulator_words(&words, start->program.path, start->leading.items[0], options);
    add_texts(&words, texts_from(start->leading, 1));
  } else add_texts(&words, traced->replacement);
  /* An exec that failed here could let a shell go on to a host program of the same name. */
  if (!rewrite_exec_call(call, words, keeps_arguments, env)) kill(start->pid, SIGKILL);
  passing_memory(words.items);
  passing_memory(options.items);
}

static void start_guest(struct exec_call *call, const struct start *start) {
  limit_core(start->pid, traced->guest_core_bytes);
  struct remote_texts env = variables_of(call);
  log_guest(call, start, env.texts);
  number_variables(env, start->pid);
  if (traced->emulator.count > 0 && !comes_from_wrapper(start)) emulate(call, start, env);
}

void on_exec(bool is_execveat) {
  if (!is_tracee_readable()) {
    log_trace(TRACE_ENTRY_UNREADABLE, tracee_id(), NO_WORDS);
    return;
  }
  struct exec_call call = read_exec_call(is_execveat);
  if (!call.path) return;
  log_task_command(call.arguments.texts);
  note_program(path_in_call(is_execveat ? 0 : NO_ARGUMENT, is_execveat));
  struct start start = {.program = inspect_program(reachable(call.folder, call.path))};
  if (!start.program.path) return;

  const char *status = status_of(tracee_id());
  start.pid = (pid_t)status_number(status, "Tgid");
  start.parent = (pid_t)status_number(status, "PPid");
  if (start.pid == 0) return;
  start.cwd = tracee_link("cwd");
  add_text(&start.leading, call.arguments.texts.count > 0 ? call.arguments.texts.items[0] : "");
  follow_script(&call, &start);
  passing_memory(start.leading.items);
  if ((*guest_flag(start.pid) = is_guest(&start.program))) start_guest(&call, &start);
  else {
    log_host_program(&call, &start);
    try_relay(&call, &start.program, status);
  }
}

/* A host program runs the code of a library, or of a program that it hands to the loader, by
 * mapping it. */
void on_mapping_of_code(void) {
  const char *descriptor = reachable((int)call_argument(MMAP_DESCRIPTOR), "");
  const char *path = link_target(descriptor);
  if (!path || (*number_in(&mapped_files, path))++) return;
  struct program code = inspect_code(descriptor);
  if (code.path)
    log_trace(TRACE_ENTRY_LIBRARY, tracee_id(), WORDS(path, code.signature, tracee_link("cwd")));
}
