/* The system call numbers that the newer ports of Linux share. */
#define SYS_READ 63
#define SYS_OPENAT 56
#define SYS_WAITID 95
#define SYS_DUP3 24
#define SYS_PIPE2 59
#define SYS_MEMFD_CREATE 279
#define SYS_PPOLL (WORD_BITS == 64 ? 73 : 414)
#define SYS_CLOCK_GETTIME (WORD_BITS == 64 ? 113 : 403)
#define SYS_PRCTL 167
#define SYS_GETRANDOM 278
#define MMAP_OFFSET_UNIT (WORD_BITS == 64 ? 1 : 4096)
