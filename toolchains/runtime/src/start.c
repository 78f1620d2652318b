/* How a freestanding program begins and ends. */

typedef void (*hook)(void);
extern const hook __preinit_array_start[], __preinit_array_end[], __init_array_start[],
    __init_array_end[], __fini_array_start[], __fini_array_end[];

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

/* libgcc calls this on a division by zero. */
WEAK int raise(int number) {
  return SYSTEM_CALL(SYS_TGKILL, SYSTEM_CALL(SYS_GETPID), SYSTEM_CALL(SYS_GETTID), number) ? -1 : 0;
}

WEAK void kit_abort(void) {
  static const struct signal_action by_default;
  claim_ending();
  SYSTEM_CALL(SYS_SIGACTION, SIGABRT, &by_default, 0, SIGNAL_SET_SIZE);
  unblock_signal(SIGABRT);
  raise(SIGABRT);
  __builtin_trap();
}

WEAK NORETURN void abort(void) { kit_abort(); }

LOCAL NORETURN void give_up(const char *reason) {
  struct text text;
  text.length = 0;
  add_string(&text, "kit-rt: ");
  add_string(&text, reason);
  add_char(&text, '\n');
  write_all(2, text.bytes, text.length);
  kit_abort();
}

/* The destructors of C++ objects. */
#define MAX_CLEANUPS 4096
static struct {
  void (*run)(void *);
  void *object;
} cleanups[MAX_CLEANUPS];
static int cleanup_count;

WEAK int __cxa_atexit(void (*run)(void *), void *object, void *library) {
  (void)library;
  int slot = __atomic_fetch_add(&cleanup_count, 1, __ATOMIC_RELAXED);
  /* Compilers ignore the result, so a refusal would lose a destructor in silence. */
  if (slot >= MAX_CLEANUPS) give_up("over " EXPANDED(MAX_CLEANUPS) " static objects to destroy");
  cleanups[slot].run = run;
  cleanups[slot].object = object;
  return 0;
}

/* Each destructor is taken off its list before it runs, so it may call kit_exit itself. */
WEAK void kit_exit(int status) {
  static const hook *next = __fini_array_end;
  record_leaving(status);
  for (;;) {
    if (cleanup_count > 0) {
      int slot = --cleanup_count;
      cleanups[slot].run(cleanups[slot].object);
    } else if ((word)next > (word)__fini_array_start) {
      (*--next)();
    } else {
      leave(status);
    }
  }
}

LOCAL void run_constructors(const hook *next, const hook *end) {
  while (next < end) (*next++)();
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
