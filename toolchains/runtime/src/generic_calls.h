/* The system call numbers that the newer ports of Linux share. */
#define SYS_FTRUNCATE 46
#define SYS_CLOSE 57
#define SYS_WRITE 64
#define SYS_PREAD 67
#define SYS_EXIT 93
#define SYS_EXIT_GROUP 94
#define SYS_FUTEX (WORD_BITS == 64 ? 98 : 422)
#define SYS_SCHED_YIELD 124
#define SYS_TGKILL 131
#define SYS_SIGACTION 134
#define SYS_SIGPROCMASK 135
#define SYS_GETPID 172
#define SYS_GETTID 178
#define SYS_MUNMAP 215
#define SYS_CLONE 220
#define SYS_MMAP 222
#define SYS_MPROTECT 226
