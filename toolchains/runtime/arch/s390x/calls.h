#define SYS_EXIT 1
#define SYS_WRITE 4
#define SYS_CLOSE 6
#define SYS_GETPID 20
#define SYS_MMAP 90
#define SYS_MUNMAP 91
#define SYS_FTRUNCATE 93
#define SYS_CLONE 120
#define SYS_MPROTECT 125
#define SYS_SCHED_YIELD 158
#define SYS_SIGACTION 174
#define SYS_SIGPROCMASK 175
#define SYS_PREAD 180
#define SYS_GETTID 236
#define SYS_FUTEX 238
#define SYS_TGKILL 241
#define SYS_EXIT_GROUP 248
#define MMAP_TAKES_ARRAY

/* The sixth argument and the number are on the stack; r7 belongs to the caller. */
ASM_LOCAL(__kit_system_call,
  "stg %r7, 56(%r15)\n"
  ".cfi_offset %r7, -104\n"
  "lg %r7, 160(%r15)\n"
  "lg %r1, 168(%r15)\n"
  "svc 0\n"
  "lg %r7, 56(%r15)\n"
  "br %r14\n");
