/* Linux system calls with no C library in between, so that the cases run on every tuple. */
#ifndef SUPPORT_LINUX_H
#define SUPPORT_LINUX_H

#include "linux_numbers.h"

/* From the runtime. Returns the result, or minus the error number. */
long __kit_linux_call(uword number, uword a, uword b, uword c, uword d, uword e, uword f);

#define PADDED_(name, a, b, c, d, e, f, ...) \
  __kit_linux_call(SYS_##name, (uword)(a), (uword)(b), (uword)(c), (uword)(d), (uword)(e), \
                   (uword)(f))
/* SYS(write, 1, "text", 4) */
#define SYS(...) PADDED_(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

/* A 64-bit argument that follows an odd number of words. Arm, MIPS and PowerPC align it to an even one. */
#if WORD_BITS == 64
#define WIDE(value) (value)
#elif defined __arm__ || defined __mips__ || defined __powerpc__
#define WIDE(value) 0, (u64)(value) >> 32 * IS_BIG_ENDIAN, (u64)(value) >> 32 * !IS_BIG_ENDIAN
#else
#define WIDE(value) (value), (u64)(value) >> 32
#endif

/* A whole number of pages, whatever their size. */
enum { BLOCK = 0x10000 };

enum { CLOCK_REALTIME, CLOCK_MONOTONIC };
enum { MILLISECOND = 1000000, SECOND = 1000000000 };

struct timespec {
  s64 seconds, nanoseconds;
};

struct iovec {
  const void *start;
  size_t size;
};

static inline s64 now(void) {
  struct timespec time;
  SYS(clock_gettime, CLOCK_MONOTONIC, &time);
  return time.seconds * SECOND + time.nanoseconds;
}

/* Makes an empty file in the run's own folder. */
static inline int create(const char *name) {
  int file = SYS(openat, AT_FDCWD, name, O_RDWR | O_CREAT | O_TRUNC | O_LARGEFILE, 0600);
  /* the run's folder takes a new file */
  KIT_CHECK_GE(100, file, 0);
  return file;
}

struct pipe {
  int reader, writer;
};

static inline struct pipe open_pipe(int flags) {
  struct pipe pipe;
  /* the system gives a pipe */
  KIT_CHECK_EQ(101, SYS(pipe2, &pipe, flags), 0);
  return pipe;
}

/* Returns the address, or minus the error number. */
static inline long map(void *at, size_t size, int access, int flags, int file, u64 offset) {
#ifdef __s390x__
  uword arguments[] = {(uword)at, size, access, flags, file, offset};
  return SYS(mmap, arguments);
#else
  return SYS(mmap, at, size, access, flags, file, WORD_BITS == 32 ? offset >> 12 : offset);
#endif
}

/* Maps blocks of a file, or with `file` -1 of zeros. */
static inline u8 *map_blocks(int count, int flags, int file, u64 offset) {
  flags |= file < 0 ? MAP_ANONYMOUS : 0;
  uword address = map(NULL, count * BLOCK, PROT_READ_WRITE, flags, file, offset);
  /* the system gives a mapping */
  KIT_CHECK_LT(102, address, (uword)-4096);
  return (u8 *)address;
}

/* Asks the kernel, which must read a path to refuse it. */
static inline int is_readable(const void *address) {
  return SYS(readlinkat, -1, address, &(char){0}, 1) != -EFAULT;
}

/* The child must end with SYS(exit_group, ...). */
static inline int fork_process(void) {
#ifdef __s390x__
  int child = SYS(clone, 0, SIGCHLD);
#elif defined __sparc__
  /* Only a second register, which the runtime drops, tells the child from its parent. */
  int parent = SYS(getpid), child = SYS(clone, SIGCHLD);
  if (SYS(getpid) != parent) child = 0;
#else
  int child = SYS(clone, SIGCHLD);
#endif
  /* the system gives a process */
  KIT_CHECK_GE(103, child, 0);
  return child;
}

struct siginfo {
#ifdef __mips__
  int number, code, error;
#else
  int number, error, code;
#endif
  union {
    struct {
      int pid, uid;
      union {
        int status, value;
        void *pointer;
      };
    };
    void *address;
    char room[116];
  };
};

enum { CLD_EXITED = 1, CLD_KILLED = 2, P_PID = 1, WNOHANG = 1, WEXITED = 4 };

static inline long wait_for(int child, struct siginfo *info, int options) {
  return SYS(waitid, P_PID, child, info, WEXITED | options);
}

#endif
