#define SYS_WRITE 1
#define SYS_CLOSE 3
#define SYS_MMAP 9
#define SYS_MPROTECT 10
#define SYS_MUNMAP 11
#define SYS_SIGACTION 13
#define SYS_SIGPROCMASK 14
#define SYS_PREAD 17
#define SYS_SCHED_YIELD 24
#define SYS_GETPID 39
#define SYS_CLONE 56
#define SYS_EXIT 60
#define SYS_FTRUNCATE 77
#define SYS_GETTID 186
#define SYS_FUTEX 202
#define SYS_EXIT_GROUP 231
#define SYS_TGKILL 234
#define SYS_SIGRETURN 15
#define SYS_ARCH_PRCTL 158

ASM_LOCAL(__kit_system_call,
  "mov 8(%rsp), %rax\n"
  "mov %rcx, %r10\n"
  "syscall\n"
  "ret\n");
