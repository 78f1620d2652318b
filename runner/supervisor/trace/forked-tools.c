#include "forked-tools.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "../base/table.h"
#include "../forks/fork-request.h"
#include "trace-log.h"
#include "tracee.h"
#include "use-log.h"

/* After one edit a build starts each tool once or twice, and a server would only cost time. */
enum { STARTS_WITHOUT_SERVER = 2, MOST_SERVERS = 12 };

/* One tool, as it is started in one way. */
static struct forked_tool {
  long starts;
  /* The tool's path, and all that a worker inherits from the server and not from its relay. */
  const char *identity;
  /* The task in the log of uses that holds what loading the tool has used. */
  long loading;
  /* The relay that is about to fork the server. */
  pid_t starter;
} forked_tools[MOST_SERVERS];

/* For each relay, the index of its tool, plus one. */
static struct table relays;

static long *relay_slot(pid_t pid) { return number_in(&relays, passing("%d", pid)); }

bool is_relay(pid_t pid) { return traced->fork_library && *relay_slot(pid); }

void forget_relay(pid_t pid) {
  if (!traced->fork_library) return;
  *relay_slot(pid) = 0;
  for (int index = 0; index < MOST_SERVERS; index++)
    if (forked_tools[index].starter == pid) forked_tools[index].starter = 0;
}

static void add_line(struct buffer *text, const char *line) {
  append(text, line, strcspn(line, "\n"));
  append(text, "\n", 1);
}

static const char *inheritance_of_tracee(const char *status) {
  struct buffer text = {0};
  struct texts fields = WORDS("Umask", "Uid", "Gid", "Groups", "SigBlk", "SigIgn", "CapEff",
                              "Seccomp_filters", "Cpus_allowed");
  FOR_EACH (field, fields) {
    const char *line = strstr(status, passing("\n%s:", field));
    add_line(&text, line ? line + 1 : "");
  }
  add_line(&text, passing("%d", getpriority(PRIO_PROCESS, (id_t)tracee_id())));
  struct buffer limits = read_file(passing("/proc/%d/limits", tracee_id()));
  append(&text, limits.bytes, limits.size);
  return passing_memory(text.bytes);
}

static bool shares_tracers_machine(void) {
  struct texts links = WORDS("root", "ns/mnt", "ns/pid", "ns/user");
  FOR_EACH (name, links) {
    const char *own = link_target(passing("/proc/self/%s", name));
    if (!own || !is_same(own, tracee_link(name))) return false;
  }
  return true;
}

/* The loader reads these before the server stops. The step's own path to libraries is the server's
 * too. */
static bool has_plain_loader(struct texts env) {
  bool has_path = false, needs_path = false;
  FOR_EACH (variable, traced->env) needs_path |= starts_with(variable, "LD_LIBRARY_PATH=");
  FOR_EACH (variable, env) {
    if (starts_with(variable, "GLIBC_TUNABLES=") || starts_with(variable, "MALLOC_")) return false;
    if (!starts_with(variable, "LD_")) continue;
    if (!starts_with(variable, "LD_LIBRARY_PATH=") || !has_text(traced->env, variable))
      return false;
    /* A folder that is not absolute depends on where the tool is started. */
    for (const char *part = strchr(variable, '='); part; part = strchr(part + 1, ':'))
      if (part[1] != '/') return false;
    has_path = true;
  }
  return has_path == needs_path;
}

/* A socket's path can be only about 100 bytes long, which this one is wherever the log is. */
static const char *socket_of(long index) {
  static int folder = -1;
  const char *path, *name;
  if (!split_path(traced->trace_log, &path, &name)) return "";
  if (folder < 0) folder = open(path, O_PATH | O_CLOEXEC);
  return passing("/proc/%d/fd/%d/%s.fork%ld", getpid(), folder, name, index);
}

/* Gives -1 if the tools have been started in too many ways. */
static long index_of_tool(const char *identity) {
  for (long index = 0; index < MOST_SERVERS; index++) {
    if (!forked_tools[index].identity) forked_tools[index].identity = copy_of(identity);
    if (is_same(forked_tools[index].identity, identity)) return index;
  }
  return -1;
}

static bool can_be_forked(const struct exec_call *call, const struct program *program,
                          const char *status) {
  return traced->fork_library && has_text(traced->forked_tools, program->path) &&
         starts_with(program->head, ELFMAG) && !call->is_execveat &&
         call->arguments.texts.count > 0 && status_number(status, "Threads") == 1 &&
         shares_tracers_machine();
}

void try_relay(const struct exec_call *call, const struct program *program, const char *status) {
  pid_t pid = tracee_id();
  /* A relay starts the tool itself if it must, and so does its child, the server. */
  bool is_from_relay = is_relay(pid);
  forget_relay(pid);
  if (is_from_relay || !can_be_forked(call, program, status)) return;
  struct remote_texts env = variables_of(call);
  const char *self = link_target("/proc/self/exe");
  if (!self || access(self, X_OK) != 0 || !has_plain_loader(env.texts)) return;
  long index = index_of_tool(passing("%s\n%s", program->path, inheritance_of_tracee(status)));
  if (index < 0 || ++forked_tools[index].starts <= STARTS_WITHOUT_SERVER) return;

  struct forked_tool *tool = &forked_tools[index];
  bool is_first = !tool->loading;
  struct texts words = WORDS(self, "relay", socket_of(index), is_first ? traced->fork_library : "",
                             program->path, call->arguments.texts.items[0]);
  if (!rewrite_exec_call(call, words, true, env)) return;
  *relay_slot(pid) = index + 1;
  if (!is_first) return;
  tool->loading = add_hidden_task();
  tool->starter = pid;
}

void note_possible_server(pid_t pid) {
  for (long index = 0; index < MOST_SERVERS; index++) {
    struct forked_tool *tool = &forked_tools[index];
    if (!tool->starter || (pid_t)status_number(status_of(pid), "PPid") != tool->starter) continue;
    tool->starter = 0;
    *relay_slot(pid) = index + 1;
    move_to_task(pid, tool->loading);
  }
}

void note_look(const char *path) {
  if (!starts_with(path, WORKER_SIGN)) return;
  pid_t relay_pid = atoi(path + strlen(WORKER_SIGN));
  if (is_relay(relay_pid))
    join_task_of(relay_pid, forked_tools[*relay_slot(relay_pid) - 1].loading);
}
