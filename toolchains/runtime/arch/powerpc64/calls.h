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
#define SYS_SIGACTION 173
#define SYS_SIGPROCMASK 174
#define SYS_PREAD 179
#define SYS_GETTID 207
#define SYS_FUTEX 221
#define SYS_EXIT_GROUP 234
#define SYS_TGKILL 250

/* The kernel flags an error in the summary overflow bit. */
#define RETURN_RESULT "bnslr\nneg 3, 3\nblr\n"

ASM_LOCAL(__kit_system_call,
  "mr 0, 9\n"
  "sc\n"
  RETURN_RESULT);
