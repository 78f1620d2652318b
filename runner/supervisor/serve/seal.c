#include "seal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>

#include "../trace/call-numbers.h"
#include "../trace/filter-steps.h"

#if defined __x86_64__ && defined __LP64__ || defined __aarch64__

#ifndef SECCOMP_RET_KILL_PROCESS
#define SECCOMP_RET_KILL_PROCESS 0x80000000u
#endif
#ifndef SYS_clone3
#define SYS_clone3 435
#endif

/* What qemu needs to start and to fork, and a C library to compute, print and run threads. wait4 is
 * left out: a program that waits for its own forks could not tell why one of them had died. */
static const int HARMLESS_CALLS[] = {
    /* Memory. */
    SYS_mmap, SYS_mprotect, SYS_munmap, SYS_mremap, SYS_madvise, SYS_brk,
    /* Signals. */
    SYS_rt_sigprocmask, SYS_rt_sigaction, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack,
    SYS_kill, SYS_tgkill, SYS_restart_syscall,
    /* Descriptors, of which only pipes and files in memory can be written. */
    SYS_read, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_dup3, SYS_fcntl,
    SYS_pipe2, SYS_ppoll, SYS_memfd_create, SYS_ftruncate, SYS_fstat,
    /* Looks at files. */
    SYS_newfstatat, SYS_statx, SYS_readlinkat, SYS_faccessat, SYS_faccessat2, SYS_getcwd,
    /* Threads and forks. */
    SYS_clone, SYS_clone3, SYS_waitid, SYS_exit, SYS_exit_group, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_membarrier, SYS_sched_yield, SYS_prctl,
    /* Facts and time. */
    SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname,
    SYS_sysinfo, SYS_prlimit64, SYS_sched_getaffinity, SYS_getrandom, SYS_clock_gettime,
    SYS_clock_nanosleep, SYS_nanosleep,
#ifdef SYS_rseq
    SYS_rseq,
#endif
#ifdef __x86_64__
    SYS_arch_prctl, SYS_readlink, SYS_access, SYS_stat,
#endif
};

bool seal(const struct command *command) {
  const uint32_t kill = SECCOMP_RET_KILL_PROCESS;
  begin_filter(kill);
  for (size_t at = 0; at < sizeof HARMLESS_CALLS / sizeof *HARMLESS_CALLS; at++)
    answer_call(HARMLESS_CALLS[at], SECCOMP_RET_ALLOW);
  answer_by_flags(SYS_openat, 2, O_ACCMODE | O_CREAT | O_TRUNC, true, kill);
  allow_by_argument(SYS_ioctl, 1, TCGETS, kill);
  /* No later program has its arguments at this address. */
  allow_by_argument(SYS_execve, 1, (uint32_t)(uintptr_t)command->words.items, kill);
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, end_filter(kill), 0, 0) == 0;
}

#else

bool seal(const struct command *command) { return !command; }

#endif
