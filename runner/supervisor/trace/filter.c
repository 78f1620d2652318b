#include "filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "filter-steps.h"
#include "notices.h"
#include "qemu-deaths.h"
#include "trace-log.h"
#include "tracee.h"

#ifndef SECCOMP_RET_USER_NOTIF
#define SECCOMP_RET_USER_NOTIF 0x7fc00000u
#endif

enum { MMAP_PROTECTION = 2, WRITE_SIZE = 2 };

static bool can_change_files(const struct call *call) {
  return call->kind == CALL_CHANGES || call->kind == CALL_OPENS ||
         call->kind == CALL_OPENS_BY_STRUCTURE;
}

bool is_logged(const struct call *call) {
  if (can_change_files(call)) return traced->logs_uses || traced->logs_changes;
  return traced->logs_uses && (call->kind == CALL_LOOKS || call->kind == CALL_CONNECTS);
}

static bool is_wanted(const struct call *call) {
  bool is_confined = traced->confined_to && call->kind != CALL_LOOKS && call->kind != CALL_LOCKS;
  bool may_be_refused = traced->read_only_folders.count > 0 && can_change_files(call);
  return traced->own_folders.count > 0 || is_confined || may_be_refused || is_logged(call);
}

static bool wants_reads(void) {
  return traced->own_folders.count > 0 || traced->confined_to || traced->logs_uses;
}

static void answer_file_call(const struct call *call, uint32_t action) {
  if (!is_wanted(call) && call->kind != CALL_OPENS) return;
  /* own-status.h needs to see the reads that lack O_CLOEXEC. */
  if (call->kind == CALL_OPENS && !wants_reads())
    answer_by_bits(call->number, call->paths[0].path_index + 1, O_ACCMODE | O_CREAT | O_CLOEXEC,
                   O_RDONLY | O_CLOEXEC, SECCOMP_RET_ALLOW, action);
  /* With this flag, a look only asks about a file that is open already. */
  else if (call->kind == CALL_LOOKS && call->argument)
    answer_by_flags(call->number, call->argument, AT_EMPTY_PATH, false, action);
  else answer_call(call->number, action);
}

static const struct sock_fprog *filter_for_notices(void) {
  if (!traced->may_use_notices || traced->confined_to || !wants_reads()) return NULL;
  begin_filter(SECCOMP_RET_ALLOW);
  for (const struct call *call = CALLS; call < CALLS + CALL_COUNT; call++)
    if (can_be_noticed(call)) answer_file_call(call, SECCOMP_RET_USER_NOTIF);
  return end_filter(SECCOMP_RET_ALLOW);
}

static const struct sock_fprog *filter_for_stops(bool uses_notices) {
  uint32_t stop = SECCOMP_RET_TRACE;
  uint32_t if_opaque = traced->own_folders.count > 0 ? stop | OPAQUE_CALL : SECCOMP_RET_ALLOW;
  begin_filter(if_opaque);
  for (const struct call *call = CALLS; call < CALLS + CALL_COUNT; call++)
    if (!uses_notices || !can_be_noticed(call)) answer_file_call(call, stop);
  answer_call(SYS_execve, stop);
  answer_call(SYS_execveat, stop);
  if (traced->processor) answer_call(SYS_uname, stop);
  if (traced->logs_libraries) answer_by_flags(SYS_mmap, MMAP_PROTECTION, PROT_EXEC, true, stop);
  if (traced->mends_traps)
    answer_by_bits(SYS_write, WRITE_SIZE, ~(uint32_t)TRAP_NOTICE_SPREAD, TRAP_NOTICE_BYTES, stop,
                   SECCOMP_RET_ALLOW);
  /* With io_uring a program uses files by no system call, and without it a program makes
   * the calls. */
  bool sees_every_use = traced->logs_uses || traced->confined_to;
  answer_call(SYS_io_uring_setup, sees_every_use ? SECCOMP_RET_ERRNO | ENOSYS : if_opaque);
  return end_filter(SECCOMP_RET_ALLOW);
}

bool install_filters(int to_tracer) {
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  bool uses_notices = start_notices(filter_for_notices(), to_tracer);
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter_for_stops(uses_notices), 0, 0) == 0;
}
