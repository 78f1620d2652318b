/* How a Linux process hands its counters to kit-rt. It adds them to a shared file when it ends, so a
 * process that crashes adds nothing. platforms/tallies.ts reads the file.
 *
 * clang works most counts out by subtraction, which holds only for calls that begin and end in one
 * process. So a fork starts from zero, and has a tally apart from that of the original process. */
#include "counters.c"

struct tally {
  /* These differ if a process was killed while it added. */
  u64 begun, ended;
  u64 counts[];
};

#define TALLY_BYTES (sizeof(struct tally) + COUNTER_BYTES)
static const char TALLIES_MARK[8] = "tallies";

static char *tallies;
/* The process that has yet to add these counters. One that the C library did not fork never does. */
static long counting_process;
static int is_counting_fork;

LOCAL void restart_counts(void) {
  volatile u64 *counters = FIRST_COUNTER;
  for (word at = 0; at < COUNTER_BYTES >> 3; at++) counters[at] = 0;
  is_counting_fork = 1;
  counting_process = SYSTEM_CALL(SYS_GETPID);
}

typedef void fork_handler(void);
WEAK int __register_atfork(fork_handler *before, fork_handler *in_parent, fork_handler *in_child,
                           void *library);
extern WEAK HIDDEN void *__dso_handle;

/* glibc's pthread_atfork lies in an archive, and musl has nothing else. A weak name would not draw
 * it out of musl's archive, but a project's program may have no C library at all. */
int pthread_atfork(fork_handler *before, fork_handler *in_parent, fork_handler *in_child);
#if !defined KIT_HOSTED || defined HAS_GLIBC
#pragma weak pthread_atfork
#endif

/* The tallies lie at `offset` in the open file. A mapping survives a chroot, or a closed descriptor. */
LOCAL void attach_tallies(int descriptor, word offset) {
  word size = offset + sizeof TALLIES_MARK + 2 * TALLY_BYTES;
  if (SYSTEM_CALL(SYS_FTRUNCATE, descriptor, size) != 0) return;
  char *file = map(size, MAP_SHARED, descriptor);
  if (!file) return;
  for (unsigned at = 0; at < sizeof TALLIES_MARK; at++)
    ((volatile char *)file)[offset + at] = TALLIES_MARK[at];
  tallies = file + offset + sizeof TALLIES_MARK;
  counting_process = SYSTEM_CALL(SYS_GETPID);
  __typeof__(pthread_atfork) *watch_forks = pthread_atfork;
  if (__register_atfork) __register_atfork(0, 0, restart_counts, &__dso_handle);
  else if (watch_forks) watch_forks(0, 0, restart_counts);
}

/* A handler runs with its own signal blocked. A program that blocks them all is in none. */
LOCAL int is_handling_crash(void) {
  enum { CRASH_SIGNALS = 1 << 3 | 1 << 5 | 1 << 6 | 1 << 7 | 1 << 10 }; /* 4, 6, 7, 8 and 11. */
  volatile word blocked[4];
  blocked[0] = 0;
  SYSTEM_CALL(SYS_SIGPROCMASK, 0, 0, blocked, SIGNAL_SET_SIZE);
  return (blocked[0] & CRASH_SIGNALS) != 0 && (blocked[0] & CRASH_SIGNALS) != CRASH_SIGNALS;
}

LOCAL void add_to_tally(void) {
  if (!tallies || counting_process != SYSTEM_CALL(SYS_GETPID) || is_handling_crash()) return;
  counting_process = 0;
  struct tally *tally = (struct tally *)(tallies + (is_counting_fork ? TALLY_BYTES : 0));
  volatile u64 *counters = FIRST_COUNTER;
  add_atomically(&tally->begun, 1);
  for (word at = 0; at < COUNTER_BYTES >> 3; at++)
    if (counters[at]) add_atomically(&tally->counts[at], counters[at]);
  add_atomically(&tally->ended, 1);
}
