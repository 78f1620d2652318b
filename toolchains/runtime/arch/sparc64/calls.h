#define SYS_EXIT 1
#define SYS_WRITE 4
#define SYS_CLOSE 6
#define SYS_GETPID 20
#define SYS_PREAD 67
#define SYS_MMAP 71
#define SYS_MUNMAP 73
#define SYS_MPROTECT 74
#define SYS_SIGACTION 102
#define SYS_SIGPROCMASK 103
#define SYS_FTRUNCATE 130
#define SYS_FUTEX 142
#define SYS_GETTID 143
#define SYS_EXIT_GROUP 188
#define SYS_TGKILL 211
#define SYS_CLONE 217
#define SYS_SCHED_YIELD 245

#define SIG_UNBLOCK 2
#define SA_RESTART 2
#define SA_SIGINFO 0x200
#define SIGURG 16
struct signal_action {
  void (*handler)(int, void *, void *);
  word flags;
  void (*restorer)(void);
  word mask;
};

/* The call takes the address that a handler returns to, less the 8 that a return adds. */
#define SET_ACTION(number, action) \
  SYSTEM_CALL(SYS_SIGACTION, number, action, 0, (word)(action)->restorer - 8, SIGNAL_SET_SIZE)

/* The stack pointer and the frame pointer lie this far below what they point at. */
#define STACK_BIAS 2047

#define NEW_WINDOW \
  "save %sp, -176, %sp\n" \
  ".cfi_def_cfa_register %fp\n" \
  ".cfi_window_save\n" \
  ".cfi_register %o7, %i7\n"

/* The kernel flags an error in the carry bit. */
#define NEGATE_ERROR \
  "sub %g0, %o0, %g1\n" \
  "movcs %xcc, %g1, %o0\n"

/* It has a window of its own, since a walk from an interrupted thread expects one. */
ASM_LOCAL(__kit_system_call,
  NEW_WINDOW
  ".irp n, 0,1,2,3,4,5\n"
  "mov %i\\n, %o\\n\n"
  ".endr\n"
  "ldx [%fp + 2047 + 176], %g1\n"
  "ta 0x6d\n"
  NEGATE_ERROR
  "ret\n"
  "restore %o0, %g0, %o0\n");
