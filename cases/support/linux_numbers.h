/* The numbers that Linux gives its system calls, errors, signals and flags on each architecture.
   On a 32-bit one, a call's name stands for its form with 64-bit offsets and times. */
#ifndef SUPPORT_LINUX_NUMBERS_H
#define SUPPORT_LINUX_NUMBERS_H

#include "basics.h"

#if defined __x86_64__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (x64)
#elif defined __i386__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (x86)
#elif defined __arm__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (arm)
#elif defined __powerpc64__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (power)
#elif defined __powerpc__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (ppc)
#elif defined __sparc__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (sparc)
#elif defined __s390x__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (s390x)
#elif defined __mips__
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) \
  (WORD_BITS == 32 ? 4000 + (o32) : 5000 + (n64))
#else
#define NUMBER(generic, x64, x86, arm, power, s390x, o32, n64, ppc, sparc) (generic)
#endif

/* The newer ports share one table. */
#define GENERIC(if_32bit, if_64bit) (WORD_BITS == 32 ? if_32bit : if_64bit)

enum {
  SYS_brk = NUMBER(214, 12, 45, 45, 45, 45, 45, 12, 45, 17),
  SYS_clock_gettime = NUMBER(GENERIC(403, 113), 228, 403, 403, 246, 260, 403, 222, 403, 257),
  SYS_clock_nanosleep = NUMBER(GENERIC(407, 115), 230, 407, 407, 248, 262, 407, 224, 407, 259),
  SYS_clone = NUMBER(220, 56, 120, 120, 120, 120, 120, 55, 120, 217),
  SYS_close = NUMBER(57, 3, 6, 6, 6, 6, 6, 3, 6, 6),
  SYS_dup3 = NUMBER(24, 292, 330, 358, 316, 326, 327, 286, 316, 320),
  SYS_epoll_create1 = NUMBER(20, 291, 329, 357, 315, 327, 326, 285, 315, 319),
  SYS_epoll_ctl = NUMBER(21, 233, 255, 251, 237, 250, 249, 208, 237, 194),
  SYS_epoll_pwait = NUMBER(22, 281, 319, 346, 303, 312, 313, 272, 303, 309),
  SYS_eventfd2 = NUMBER(19, 290, 328, 356, 314, 323, 325, 284, 314, 318),
  SYS_exit_group = NUMBER(94, 231, 252, 248, 234, 248, 246, 205, 234, 188),
  SYS_fcntl = NUMBER(25, 72, 221, 221, 55, 55, 220, 70, 204, 92),
  SYS_ftruncate = NUMBER(46, 77, 194, 194, 93, 93, 212, 75, 194, 130),
  SYS_futex = NUMBER(GENERIC(422, 98), 202, 422, 422, 221, 238, 422, 194, 422, 142),
  SYS_getdents64 = NUMBER(61, 217, 220, 217, 202, 220, 219, 308, 202, 154),
  SYS_getpid = NUMBER(172, 39, 20, 20, 20, 20, 20, 38, 20, 20),
  SYS_gettid = NUMBER(178, 186, 224, 224, 207, 236, 222, 178, 207, 143),
  SYS_kill = NUMBER(129, 62, 37, 37, 37, 37, 37, 60, 37, 37),
  SYS_lseek = NUMBER(62, 8, 140, 140, 19, 19, 140, 8, 140, 19),
  SYS_madvise = NUMBER(233, 28, 219, 220, 205, 219, 218, 27, 205, 75),
  SYS_mkdirat = NUMBER(34, 258, 296, 323, 287, 289, 289, 248, 287, 285),
  SYS_mmap = NUMBER(222, 9, 192, 192, 90, 90, 210, 9, 192, 71),
  SYS_mprotect = NUMBER(226, 10, 125, 125, 125, 125, 125, 10, 125, 74),
  SYS_mremap = NUMBER(216, 25, 163, 163, 163, 163, 167, 24, 163, 250),
  SYS_munmap = NUMBER(215, 11, 91, 91, 91, 91, 91, 11, 91, 73),
  SYS_openat = NUMBER(56, 257, 295, 322, 286, 288, 288, 247, 286, 284),
  SYS_pipe2 = NUMBER(59, 293, 331, 359, 317, 325, 328, 287, 317, 321),
  SYS_ppoll = NUMBER(GENERIC(414, 73), 271, 414, 414, 281, 302, 414, 261, 414, 298),
  SYS_pread64 = NUMBER(67, 17, 180, 180, 179, 180, 200, 16, 179, 67),
  SYS_prlimit64 = NUMBER(261, 302, 340, 369, 325, 334, 338, 297, 325, 331),
  SYS_read = NUMBER(63, 0, 3, 3, 3, 3, 3, 0, 3, 3),
  SYS_readlinkat = NUMBER(78, 267, 305, 332, 296, 298, 298, 257, 296, 294),
  SYS_readv = NUMBER(65, 19, 145, 145, 145, 145, 145, 18, 145, 120),
  SYS_recvmsg = NUMBER(212, 47, 372, 297, 342, 372, 177, 46, 342, 113),
  SYS_rt_sigaction = NUMBER(134, 13, 174, 174, 173, 174, 194, 13, 173, 102),
  SYS_rt_sigpending = NUMBER(136, 127, 176, 176, 175, 176, 196, 125, 175, 104),
  SYS_rt_sigprocmask = NUMBER(135, 14, 175, 175, 174, 175, 195, 14, 174, 103),
  SYS_rt_sigqueueinfo = NUMBER(138, 129, 178, 178, 177, 178, 198, 127, 177, 106),
  SYS_rt_sigsuspend = NUMBER(133, 130, 179, 179, 178, 179, 199, 128, 178, 107),
  SYS_rt_sigtimedwait = NUMBER(GENERIC(421, 137), 128, 421, 421, 176, 177, 421, 126, 421, 105),
  SYS_sendmsg = NUMBER(211, 46, 370, 296, 341, 370, 179, 45, 341, 114),
  SYS_setitimer = NUMBER(103, 38, 104, 104, 104, 104, 104, 36, 104, 83),
  SYS_sigaltstack = NUMBER(132, 131, 186, 186, 185, 186, 206, 129, 185, 28),
  SYS_signalfd4 = NUMBER(74, 289, 327, 355, 313, 322, 324, 283, 313, 317),
  SYS_socketpair = NUMBER(199, 53, 360, 288, 333, 360, 184, 52, 333, 135),
  SYS_statx = NUMBER(291, 332, 383, 397, 383, 379, 366, 326, 383, 360),
  SYS_symlinkat = NUMBER(36, 266, 304, 331, 295, 297, 297, 256, 295, 293),
  SYS_tgkill = NUMBER(131, 234, 270, 268, 250, 241, 266, 225, 250, 211),
  SYS_unlinkat = NUMBER(35, 263, 301, 328, 292, 294, 294, 253, 292, 290),
  SYS_utimensat = NUMBER(GENERIC(412, 88), 280, 412, 412, 304, 315, 412, 275, 412, 310),
  SYS_waitid = NUMBER(95, 247, 284, 280, 272, 281, 278, 237, 272, 279),
  SYS_write = NUMBER(64, 1, 4, 4, 4, 4, 4, 1, 4, 4),
  SYS_writev = NUMBER(66, 20, 146, 146, 146, 146, 146, 19, 146, 121),
};

#ifdef __mips__
#define OR_ON_MIPS(usual, mips) (mips)
#else
#define OR_ON_MIPS(usual, mips) (usual)
#endif

#ifdef __sparc__
#define MIPS_OR_SPARC(usual, mips, sparc) (sparc)
#else
#define MIPS_OR_SPARC(usual, mips, sparc) OR_ON_MIPS(usual, mips)
#endif

enum {
  EPERM = 1,
  ENOENT = 2,
  EINTR = 4,
  EBADF = 9,
  ECHILD = 10,
  EAGAIN = 11,
  ENOMEM = 12,
  EFAULT = 14,
  EEXIST = 17,
  ENOTDIR = 20,
  EINVAL = 22,
  EMFILE = 24,
  ESPIPE = 29,
  EPIPE = 32,
  ENAMETOOLONG = MIPS_OR_SPARC(36, 78, 63),
  ENOSYS = MIPS_OR_SPARC(38, 89, 90),
  ENOTEMPTY = MIPS_OR_SPARC(39, 93, 66),
  ELOOP = MIPS_OR_SPARC(40, 90, 62),
  ETIMEDOUT = MIPS_OR_SPARC(110, 145, 60),
};

enum {
  SIGBUS = MIPS_OR_SPARC(7, 10, 10),
  SIGKILL = 9,
  SIGUSR1 = MIPS_OR_SPARC(10, 16, 30),
  SIGSEGV = 11,
  SIGUSR2 = MIPS_OR_SPARC(12, 17, 31),
  SIGPIPE = 13,
  SIGALRM = 14,
  SIGCHLD = MIPS_OR_SPARC(17, 18, 20),
  /* A real-time signal, in the second word of a 32-bit mask. */
  SIGRT = 40,
  SIG_BLOCK = MIPS_OR_SPARC(0, 1, 1),
  SIG_UNBLOCK,
  SIG_SETMASK = MIPS_OR_SPARC(2, 3, 4),
};

#define SA_SIGINFO MIPS_OR_SPARC(4u, 8u, 0x200u)
#define SA_RESTORER 0x04000000u
#define SA_ONSTACK MIPS_OR_SPARC(0x08000000u, 0x08000000u, 1u)
#define SA_RESTART MIPS_OR_SPARC(0x10000000u, 0x10000000u, 2u)
#define SA_NODEFER MIPS_OR_SPARC(0x40000000u, 0x40000000u, 0x20u)
#define SA_RESETHAND MIPS_OR_SPARC(0x80000000u, 0x80000000u, 4u)

enum {
  AT_FDCWD = -100,
  O_RDONLY = 0,
  O_WRONLY = 1,
  O_RDWR = 2,
  O_CREAT = MIPS_OR_SPARC(0x40, 0x100, 0x200),
  O_EXCL = MIPS_OR_SPARC(0x80, 0x400, 0x800),
  O_TRUNC = MIPS_OR_SPARC(0x200, 0x200, 0x400),
  O_APPEND = MIPS_OR_SPARC(0x400, 8, 8),
  O_NONBLOCK = MIPS_OR_SPARC(0x800, 0x80, 0x4000),
  O_CLOEXEC = MIPS_OR_SPARC(0x80000, 0x80000, 0x400000),
#if defined __arm__ || defined __aarch64__ || defined __powerpc__
  O_DIRECTORY = 0x4000,
  O_NOFOLLOW = 0x8000,
#ifdef __powerpc__
  O_LARGEFILE = WORD_BITS == 32 ? 0x10000 : 0,
#else
  O_LARGEFILE = WORD_BITS == 32 ? 0x20000 : 0,
#endif
#else
  O_DIRECTORY = 0x10000,
  O_NOFOLLOW = 0x20000,
  O_LARGEFILE = WORD_BITS == 32 ? OR_ON_MIPS(0x8000, 0x2000) : 0,
#endif
};

enum {
  PROT_NONE = 0,
  PROT_READ = 1,
  PROT_READ_WRITE = 3,
  MAP_SHARED = 1,
  MAP_PRIVATE = 2,
  MAP_FIXED = 0x10,
  MAP_ANONYMOUS = OR_ON_MIPS(0x20, 0x800),
};

#endif
