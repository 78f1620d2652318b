#include "filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "trace-log.h"
#include "tracee.h"

enum { MMAP_PROTECTION = 2 };

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define SKIP_UNLESS_EQUAL(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), 0, count)
#define ADD_STEPS(...)                                  \
  do {                                                  \
    const struct sock_filter steps[] = {__VA_ARGS__};   \
    append(&filter_steps, steps, sizeof steps);         \
  } while (0)

static struct buffer filter_steps;

static void answer_call(int number, uint32_t action) {
  ADD_STEPS(SKIP_UNLESS_EQUAL(number, 1), RETURN(action));
}

static void stop_at(int number) { answer_call(number, SECCOMP_RET_TRACE); }

/* Stops at the call if whether its argument has any of the flags is `has_flags`. */
static void stop_by_flags(int number, int index, uint32_t flags, bool has_flags) {
  uint32_t low_half = (uint32_t)(offsetof(struct seccomp_data, args) + sizeof(uint64_t) * (size_t)index);
  ADD_STEPS(SKIP_UNLESS_EQUAL(number, 4), BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half),
            BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, flags, has_flags, !has_flags),
            RETURN(SECCOMP_RET_ALLOW), RETURN(SECCOMP_RET_TRACE));
}

static bool can_change_files(const struct call *call) {
  return call->kind == CALL_CHANGES || call->kind == CALL_OPENS ||
         call->kind == CALL_OPENS_BY_STRUCTURE;
}

bool is_logged(const struct call *call) {
  if (can_change_files(call)) return traced->logs_uses || traced->logs_changes;
  return traced->logs_uses && (call->kind == CALL_LOOKS || call->kind == CALL_CONNECTS);
}

static void stop_at_file_calls(void) {
  bool asks = traced->own_folders.count > 0;
  bool needs_reads = asks || traced->confined_to || traced->logs_uses;
  for (const struct call *call = CALLS; call < CALLS + CALL_COUNT; call++) {
    bool is_confined = traced->confined_to && call->kind != CALL_LOOKS && call->kind != CALL_LOCKS;
    if (!asks && !is_confined && !is_logged(call)) continue;
    if (call->kind == CALL_OPENS && !needs_reads)
      stop_by_flags(call->number, call->paths[0].path_index + 1, O_ACCMODE | O_CREAT, true);
    /* With this flag, a look only asks about a file that is open already. */
    else if (call->kind == CALL_LOOKS && call->argument)
      stop_by_flags(call->number, call->argument, AT_EMPTY_PATH, false);
    else stop_at(call->number);
  }
}

bool install_filter(void) {
  uint32_t if_opaque = traced->own_folders.count ? SECCOMP_RET_TRACE | OPAQUE_CALL : SECCOMP_RET_ALLOW;
  ADD_STEPS(LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCH, 1, 0), RETURN(if_opaque),
            LOAD(nr));
  stop_at_file_calls();
  stop_at(SYS_execve);
  stop_at(SYS_execveat);
  if (traced->processor) stop_at(SYS_uname);
  if (traced->logs_libraries) stop_by_flags(SYS_mmap, MMAP_PROTECTION, PROT_EXEC, true);
  /* With io_uring a program uses files by no system call, and without it a program makes the calls. */
  bool sees_every_use = traced->logs_uses || traced->confined_to;
  answer_call(SYS_io_uring_setup, sees_every_use ? SECCOMP_RET_ERRNO | ENOSYS : if_opaque);
  ADD_STEPS(RETURN(SECCOMP_RET_ALLOW));

  struct sock_fprog program = {(unsigned short)(filter_steps.size / sizeof *program.filter),
                               (void *)filter_steps.bytes};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0) == 0;
}
