#include "uses.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "../base/processes.h"
#include "confine.h"
#include "filter.h"
#include "forked-tools.h"
#include "gate.h"
#include "notices.h"
#include "own-status.h"
#include "qemu-deaths.h"
#include "read-only.h"
#include "trace-log.h"
#include "tracee.h"
#include "use-log.h"

#define NETWORK "the network"

static void note_use(const struct call *call, enum use use, const char *subject, bool is_for_log) {
  if (traced->confined_to) confine_use(use, subject);
  gate_use(use, subject);
  if (is_for_log && is_logged(call)) log_use(use, subject);
}

static void note_open(const struct call *call, const char *path, uint64_t flags) {
  uint64_t mode = flags & O_ACCMODE;
  bool is_for_log = traced->logs_uses || mode != O_RDONLY || flags & O_CREAT;
  if (flags & O_PATH || (flags & O_TMPFILE) == O_TMPFILE)
    note_use(call, USE_PROBE, path, is_for_log);
  else if (flags & O_CREAT && flags & O_EXCL) note_use(call, USE_CREATE, path, true);
  else if (flags & O_TRUNC) note_use(call, flags & O_CREAT ? USE_OVERWRITE : USE_WRITE, path, true);
  else if (mode == O_RDONLY && !(flags & O_CREAT)) note_use(call, USE_READ, path, is_for_log);
  else {
    if (mode == O_RDWR) note_use(call, USE_READ, path, true);
    note_use(call, flags & O_APPEND && mode != O_RDWR ? USE_APPEND : USE_WRITE, path, true);
  }
}

static void open_instead(int index, const char *path, uint64_t flags) {
  if (open_in_answer(path, flags)) return;
  uint64_t address = room_on_stack(strlen(path) + 1);
  if (poke(address, path, strlen(path) + 1)) set_call_argument(index, address);
}

static const char *path_of(const struct path_use *one) {
  return path_in_call(one->folder_index, one->path_index);
}

/* Some changes would go another way in an enclosure, or be lost when its files are moved out. */
static void note_unusual_change(const struct call *call) {
  if (!traced->enclosure_log || call->kind != CALL_CHANGES) return;
  if (strstr(call->name, "xattr")) gate_unless_outside("an extended attribute");
  const struct path_use *last = &call->paths[call->paths[2].use ? 2 : 1];
  const char *from = path_of(call->paths), *to = last->use ? path_of(last) : NULL;
  if (from && to) gate_link(from, to);
}

static bool is_change_refused(const struct call *call) {
  if (call->kind != CALL_CHANGES) return false;
  for (const struct path_use *one = call->paths; one < call->paths + MOST_PATH_USES && one->use;
       one++) {
    const char *path = traced->read_only_folders.count > 0 ? path_of(one) : NULL;
    if (path && refuse_if_read_only(one->use, path)) return true;
  }
  return false;
}

static bool is_open_refused(const char *path, uint64_t flags) {
  if (flags & O_PATH || !(flags & (O_ACCMODE | O_CREAT | O_TRUNC))) return false;
  if (traced->guest_core_bytes && refuse_if_fatal_core(path)) return true;
  return refuse_if_read_only(flags & O_CREAT && flags & O_EXCL ? USE_CREATE : USE_WRITE, path);
}

static void note_paths(const struct call *call) {
  if (is_change_refused(call)) return;
  note_unusual_change(call);
  for (const struct path_use *one = call->paths; one < call->paths + MOST_PATH_USES && one->use;
       one++) {
    const char *path = path_of(one);
    /* With a path that cannot be read, the call fails. */
    if (!path) continue;
    note_look(path);
    if (call->kind != CALL_OPENS && call->kind != CALL_OPENS_BY_STRUCTURE) {
      note_use(call, one->use, path, true);
      continue;
    }
    uint64_t flags = call_argument(one->path_index + 1);
    if (call->kind == CALL_OPENS_BY_STRUCTURE && !peek(flags, &flags, sizeof flags)) continue;
    if (is_open_refused(path, flags)) return;
    note_open(call, path, flags);
    if (traced->cpuinfo && is_same(path, "/proc/cpuinfo"))
      open_instead(one->path_index, traced->cpuinfo, flags);
    const char *status = untraced_status_for(path, flags);
    if (status) open_instead(one->path_index, status, flags);
  }
}

/* Gives a socket's path, words for another kind of peer, or NULL if no other process is reached. */
static const char *peer_at(uint64_t address) {
  sa_family_t family;
  if (!address || !peek(address, &family, sizeof family)) return NULL;
  if (family == AF_INET || family == AF_INET6) return NETWORK;
  /* A netlink socket, for one, lists the machine's network interfaces. */
  if (family != AF_UNIX) gate_unless_outside(NETWORK);
  if (family != AF_UNIX) return NULL;
  const char *path = peek_text(address + offsetof(struct sockaddr_un, sun_path));
  if (!path || !*path) return "another process";
  /* The C library asks these services for the names of users, which changes nothing. */
  const char *in_run = starts_with(path, "/var/") ? path + strlen("/var") : path;
  if (starts_with(in_run, "/run/nscd/") || starts_with(in_run, "/run/systemd/userdb/")) return NULL;
  return reachable(AT_FDCWD, path);
}

static void note_unknown_peer(const struct call *call, const char *peer) {
  if (traced->confined_to) confine_use(USE_UNKNOWN, peer);
  if (is_logged(call)) log_use(USE_UNKNOWN, peer);
}

static void note_peer(const struct call *call) {
  uint64_t address = call_argument(call->argument);
  bool has_message = call->kind == CALL_SENDS_MESSAGE;
  if (has_message && !peek(address + offsetof(struct msghdr, msg_name), &address, sizeof address))
    return;
  const char *peer = peer_at(address);
  if (!peer) return;
  struct stat facts;
  if (*peer != '/') {
    bool is_bind = call->kind == CALL_BINDS;
    if (is_same(peer, NETWORK)) gate_network(is_bind, address);
    else gate_use(USE_UNKNOWN, peer);
    /* To listen does no harm twice, and brings nothing in. */
    if (!is_bind) note_unknown_peer(call, peer);
  } else if (call->kind == CALL_BINDS) note_use(call, USE_CREATE, peer, true);
  else if (stat(peer, &facts) != 0 || !S_ISSOCK(facts.st_mode)) gate_use(USE_PROBE, peer);
  else {
    /* To talk to a socket is to change whatever stands behind it. */
    gate_use(USE_ALTER, peer);
    note_unknown_peer(call, peer);
  }
}

static void note_signal(const struct call *call) {
  pid_t target = (pid_t)call_argument(0);
  if ((int)call_argument(call->argument) == 0 || target == 0) return;
  const char *status = status_of(abs(target));
  if (!status || (pid_t)status_number(status, "TracerPid") == getpid()) return;
  if (traced->confined_to) forbid("signal another process");
  gate_use(USE_UNKNOWN, "another process");
}

void on_file_call(const struct call *call) {
  if (is_relay(tracee_id())) return;
  if (!is_tracee_readable()) {
    note_use(call, USE_UNKNOWN, "a process that kit-rt cannot read", true);
    return;
  }
  switch (call->kind) {
    case CALL_LOOKS:
    case CALL_CHANGES:
    case CALL_OPENS:
    case CALL_OPENS_BY_STRUCTURE:
      note_paths(call);
      break;
    case CALL_LOCKS:
      gate_use(USE_ALTER, path_in_call(0, NO_ARGUMENT));
      break;
    case CALL_CONNECTS:
    case CALL_SENDS_MESSAGE:
    case CALL_BINDS:
      note_peer(call);
      break;
    case CALL_SIGNALS:
      note_signal(call);
      break;
    case CALL_USES_SYSTEM:
      note_use(call, USE_UNKNOWN, passing("the system call %s", call->name), true);
      break;
  }
}
