/* How a freestanding program begins and ends. */

int test_main(void);

#ifndef SIG_UNBLOCK
#define SIG_UNBLOCK 1
#define SA_SIGINFO 4
#define SIGURG 23
/* The restorer is missing on some architectures; there it is null and reads as an empty mask. */
struct signal_action {
  void (*handler)(int, void *, void *);
  word flags;
  void (*restorer)(void);
  word mask[2];
};
#endif
enum { SIGABRT = 6 };

LOCAL void unblock_signal(int number) {
  volatile word set[4];
  set[0] = 1ul << (number - 1);
  set[1] = set[2] = set[3] = 0;
  SYSTEM_CALL(SYS_SIGPROCMASK, SIG_UNBLOCK, set, 0, SIGNAL_SET_SIZE);
}

#if defined __arm__ && __ARM_ARCH < 6
/* libgcc's 64-bit atomics call this to complain of a kernel that is too old for them. */
WEAK long write(int descriptor, const void *bytes, word size) {
  return SYSTEM_CALL(SYS_WRITE, descriptor, bytes, size);
}
#endif

/* libgcc calls this on a division by zero. */
WEAK int raise(int number) {
  return SYSTEM_CALL(SYS_TGKILL, SYSTEM_CALL(SYS_GETPID), SYSTEM_CALL(SYS_GETTID), number) ? -1 : 0;
}

WEAK void kit_abort(void) {
  static const struct signal_action by_default;
  claim_ending();
  SET_ACTION(SIGABRT, &by_default);
  unblock_signal(SIGABRT);
  raise(SIGABRT);
  __builtin_trap();
}

CALLED_FROM_ASSEMBLY void __kit_run_main(void) {
  program_origin = (word)__builtin_return_address(0);
  open_record();
  char *room = map(tls_room(), MAP_PRIVATE | MAP_ANONYMOUS, -1);
  if (!room) give_up("no memory for the thread-local variables");
  install_tls(room);
  run_constructors(__preinit_array_start, __preinit_array_end);
  run_constructors(__init_array_start, __init_array_end);
  kit_exit(test_main());
}
