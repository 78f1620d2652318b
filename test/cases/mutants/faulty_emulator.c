/* Stands between the cases and the kernel, and makes one of the mistakes that an emulator can make
   there. FAULT names the mistake. */
#include "../../../cases/support/signals.h"

enum {
  TRUNCATES_OFFSETS,
  IGNORES_ADVICE,
  GIVES_HOST_ERRORS,
  PASSES_OPEN_FLAGS_ON,
  TERMINATES_LINKS,
  SWAPS_FUTEX_VALUE,
  FILLS_ONE_BUFFER,
  SHARES_NOTHING,
  ROUNDS_BREAK,
  NARROWS_EVENT_DATA,
  NEVER_RESTARTS,
  IGNORES_ALTERNATE_STACK,
  NEVER_DEFERS,
  NEVER_RESETS,
  DROPS_HANDLER_MASK,
  DROPS_SIGNAL_VALUE,
  SIGNALS_WHOLE_PROCESS,
  REPLACES_MASK,
};

long __real___kit_linux_call(uword number, uword a, uword b, uword c, uword d, uword e, uword f);

static uword spoil_action(const struct sigaction *given) {
  static struct sigaction action;
  action = *given;
  if (FAULT == NEVER_RESTARTS) action.flags &= ~SA_RESTART;
  if (FAULT == IGNORES_ALTERNATE_STACK) action.flags &= ~SA_ONSTACK;
  if (FAULT == NEVER_DEFERS) action.flags |= SA_NODEFER;
  if (FAULT == NEVER_RESETS) action.flags &= ~SA_RESETHAND;
  if (FAULT == DROPS_HANDLER_MASK) action.mask = set_of(0, 0);
  return (uword)&action;
}

#define AT(call, fault) (number == SYS_##call && FAULT == fault)

long __wrap___kit_linux_call(uword number, uword a, uword b, uword c, uword d, uword e, uword f) {
  if (AT(pread64, TRUNCATES_OFFSETS)) d = (u32)d;
  if (AT(madvise, IGNORES_ADVICE)) return 0;
  /* An x86-64 host reads Arm's O_DIRECTORY as another flag. */
  if (AT(openat, PASSES_OPEN_FLAGS_ON)) c &= ~O_DIRECTORY;
  if (AT(futex, SWAPS_FUTEX_VALUE)) c = __builtin_bswap32(c);
  if (AT(readv, FILLS_ONE_BUFFER)) c = 1;
  if (AT(mmap, SHARES_NOTHING)) d = (d & ~MAP_SHARED) | MAP_PRIVATE;
  if (AT(brk, ROUNDS_BREAK)) a = (a + 4095) & -4096;
  if (AT(epoll_ctl, NARROWS_EVENT_DATA)) ((u32 *)d)[2] = 0;
  if (number == SYS_rt_sigaction && b) b = spoil_action((struct sigaction *)b);
  if (AT(rt_sigqueueinfo, DROPS_SIGNAL_VALUE)) ((struct siginfo *)c)->value = 0;
  if (AT(tgkill, SIGNALS_WHOLE_PROCESS)) number = SYS_kill, b = c;
  if (AT(rt_sigprocmask, REPLACES_MASK) && a == SIG_BLOCK) a = SIG_SETMASK;

  long result = __real___kit_linux_call(number, a, b, c, d, e, f);
  if (FAULT == GIVES_HOST_ERRORS && result == -ENOSYS) return -38;
  if (AT(readlinkat, TERMINATES_LINKS) && result > 0) ((char *)c)[result] = 0;
  return result;
}
