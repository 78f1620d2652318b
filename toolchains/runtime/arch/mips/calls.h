#if WORD_BITS == 64
#define SYS_WRITE 5001
#define SYS_CLOSE 5003
#define SYS_MMAP 5009
#define SYS_MPROTECT 5010
#define SYS_MUNMAP 5011
#define SYS_SIGACTION 5013
#define SYS_SIGPROCMASK 5014
#define SYS_PREAD 5016
#define SYS_SCHED_YIELD 5023
#define SYS_GETPID 5038
#define SYS_CLONE 5055
#define SYS_EXIT 5058
#define SYS_FTRUNCATE 5075
#define SYS_GETTID 5178
#define SYS_FUTEX 5194
#define SYS_EXIT_GROUP 5205
#define SYS_TGKILL 5225
#define SYS_SET_THREAD_AREA 5242
#define LOAD_CALL_NUMBER "move $2, $10\n"
#define STORE_WORD "sd"
#define LOAD_WORD "ld"
#define WIDE "d"
#else
#define SYS_EXIT 4001
#define SYS_WRITE 4004
#define SYS_CLOSE 4006
#define SYS_GETPID 4020
#define SYS_MMAP 4090
#define SYS_MUNMAP 4091
#define SYS_FTRUNCATE 4093
#define SYS_CLONE 4120
#define SYS_MPROTECT 4125
#define SYS_SCHED_YIELD 4162
#define SYS_SIGACTION 4194
#define SYS_SIGPROCMASK 4195
#define SYS_PREAD 4200
#define SYS_GETTID 4222
#define SYS_FUTEX 4238
#define SYS_EXIT_GROUP 4246
#define SYS_TGKILL 4266
#define SYS_SET_THREAD_AREA 4283
/* The kernel finds the fifth and sixth arguments on the stack, where the caller put them. */
#define LOAD_CALL_NUMBER "lw $2, 24($sp)\n"
#define STORE_WORD "sw"
#define LOAD_WORD "lw"
#define WIDE ""
#endif

#define MAP_ANONYMOUS 0x800
#define SIG_UNBLOCK 2
#define SA_SIGINFO 8
#define SIGNAL_SET_SIZE 16
#define SIGURG 21
struct signal_action {
  unsigned flags;
  void (*handler)(int, void *, void *);
  word mask[4];
  /* On o32, qemu reads one word more than the kernel does. It gives EFAULT if the action ends
   * with the last mapped page. */
  word spare;
};

/* The kernel flags an error in $7. The assembler fills the delay slots. */
#define RETURN_RESULT \
  "beqz $7, 1f\n" \
  WIDE "subu $2, $0, $2\n" \
  "1: jr $ra\n"

DEFINED_IN_ASSEMBLY void __kit_system_call_end(void);
/* GNU ld refuses a position-independent call to a local symbol, so this one is weak. */
ASM_WEAK(__kit_system_call,
  LOAD_CALL_NUMBER
  "syscall\n"
  RETURN_RESULT
  "__kit_system_call_end: nop\n");
