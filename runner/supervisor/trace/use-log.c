#include "use-log.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "../base/table.h"
#include "trace-log.h"
#include "tracee.h"

struct hidden_use {
  enum use_entry kind;
  long path;
};

struct task {
  /* The child of the command that this task began with. */
  pid_t leader;
  bool has_command;
  struct table logged_uses;
  bool is_hidden;
  struct buffer hidden_uses;
};

enum { MOST_DELAYED = 1 << 16 };

static int use_log = -1;
static struct buffer unwritten_uses;
static bool may_delay = true;
static struct task *tasks;
static long task_count, path_count;
/* A thread's number here is one more than that of its task, since 0 means that it is unknown. */
static struct table thread_tasks, path_numbers;

static long *task_slot(pid_t tid) { return number_in(&thread_tasks, passing("%d", tid)); }

static long add_task(pid_t leader) {
  tasks = resize(tasks, (size_t)(task_count + 1) * sizeof *tasks);
  tasks[task_count] = (struct task){.leader = leader};
  return task_count++;
}

bool start_use_log(void) {
  if (!traced->logs_uses && !traced->logs_changes) return true;
  use_log = create_log(passing("%s.uses", traced->trace_log));
  add_task(0);
  return use_log >= 0;
}

void note_first_process(pid_t command_pid) { *task_slot(command_pid) = 1; }

/* `creator` is 0 if it is not known: a new thread can stop before its creator has reported it. */
static long task_of(pid_t tid, pid_t creator) {
  long *slot = task_slot(tid);
  if (*slot) return *slot - 1;
  const char *status = status_of(tid);
  if ((pid_t)status_number(status, "TracerPid") != getpid()) return 0;
  pid_t process = (pid_t)status_number(status, "Tgid");
  bool is_thread = process != tid;
  if (!creator) creator = is_thread ? process : (pid_t)status_number(status, "PPid");
  long task = task_of(creator, 0);
  if (task == 0 && !is_thread) task = add_task(tid);
  *slot = task + 1;
  return task;
}

void flush_uses(void) {
  /* A log with a gap would hide an input, so on a full disk the tracer ends, and the
   * command too. */
  if (!write_all(use_log, unwritten_uses.bytes, unwritten_uses.size)) _exit(EXIT_FAILURE);
  unwritten_uses.size = 0;
}

void stop_delaying_uses(void) {
  may_delay = false;
  flush_uses();
}

/* If the command is killed, the log must still tell what it has changed, and with
 * which programs. */
static void log_entry(enum use_entry kind, long number, struct texts words) {
  add_words(&unwritten_uses, kind, (uint32_t)number, words);
  bool is_change = kind == USE_ENTRY_WRITE || kind == USE_ENTRY_APPEND || kind == USE_ENTRY_MOVE;
  if (!may_delay || is_change || kind == USE_ENTRY_UNKNOWN || unwritten_uses.size > MOST_DELAYED)
    flush_uses();
}

void note_new_thread(pid_t tid, pid_t creator) {
  if (use_log >= 0) task_of(tid, creator);
}

void note_thread_end(pid_t tid, int status) {
  if (use_log < 0) return;
  long *slot = task_slot(tid), number = *slot - 1;
  *slot = 0;
  if (number < 0 || tasks[number].leader != tid) return;
  if (status != 0) log_entry(USE_ENTRY_FAILED, number, NO_WORDS);
  tasks[number].leader = 0;
  clear_table(&tasks[number].logged_uses);
}

bool is_about_to_begin_task(void) {
  if (use_log < 0) return false;
  long number = task_of(tracee_id(), 0);
  return tasks[number].leader == tracee_id() && !tasks[number].has_command;
}

void log_task_command(struct texts words) {
  if (!is_about_to_begin_task()) return;
  long number = task_of(tracee_id(), 0);
  tasks[number].has_command = true;
  log_entry(USE_ENTRY_COMMAND, number, words);
}

static enum use_entry entry_for(enum use use, const char *path) {
  switch (use) {
    case USE_LOOK:
      return USE_ENTRY_LOOK;
    case USE_READ:
      return USE_ENTRY_READ;
    case USE_APPEND:
      return USE_ENTRY_APPEND;
    case USE_MOVE:
      return USE_ENTRY_MOVE;
    case USE_WRITE:
    case USE_OVERWRITE:
      return USE_ENTRY_WRITE;
    /* If one of these fails, it only learns whether the file is there. */
    case USE_CREATE:
      return exists(path) ? USE_ENTRY_PROBE : USE_ENTRY_WRITE;
    case USE_REMOVE:
    case USE_ALTER:
      return exists(path) ? USE_ENTRY_WRITE : USE_ENTRY_PROBE;
    default:
      return USE_ENTRY_PROBE;
  }
}

static bool is_kernels(const char *path) {
  return is_inside("/proc", path) || is_inside("/sys", path) ||
         (is_inside("/dev", path) && !starts_with(path, "/dev/shm/"));
}

static void log_numbered_use(long task, enum use_entry kind, long path) {
  const char *number = passing("%ld", path);
  long *logged_kinds = number_in(&tasks[task].logged_uses, number);
  if (*logged_kinds & 1L << kind) return;
  *logged_kinds |= 1L << kind;
  struct hidden_use use = {kind, path};
  if (tasks[task].is_hidden) append(&tasks[task].hidden_uses, &use, sizeof use);
  else log_entry(kind, task, WORDS(number));
}

void log_use(enum use use, const char *subject) {
  if (use_log < 0) return;
  long task = task_of(tracee_id(), 0);
  if (use == USE_UNKNOWN) log_entry(USE_ENTRY_UNKNOWN, task, WORDS(subject));
  if (use == USE_UNKNOWN || is_kernels(subject)) return;
  long *path = number_in(&path_numbers, subject);
  if (!*path) {
    *path = ++path_count;
    log_entry(exists(subject) ? USE_ENTRY_PRESENT : USE_ENTRY_ABSENT, *path, WORDS(subject));
  }
  log_numbered_use(task, entry_for(use, subject), *path);
}

long add_hidden_task(void) {
  long number = add_task(0);
  tasks[number].is_hidden = true;
  return number;
}

void move_to_task(pid_t pid, long task) { *task_slot(pid) = task + 1; }

void join_task_of(pid_t other, long hidden_task) {
  long task = task_of(other, 0);
  move_to_task(tracee_id(), task);
  struct buffer uses = tasks[hidden_task].hidden_uses;
  for (size_t at = 0; at < uses.size; at += sizeof(struct hidden_use)) {
    struct hidden_use use;
    memcpy(&use, uses.bytes + at, sizeof use);
    log_numbered_use(task, use.kind, use.path);
  }
}
