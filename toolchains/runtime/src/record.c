/* How a Linux process keeps its status record on descriptor 3, and ends. */

enum { RECORD = 3, RECORD_SIZE = 4096, ROOM_FOR_EXIT = 32 };

static long original_process;

LOCAL void attach_coverage(void) {
#ifdef KIT_COVERAGE
  attach_tallies(RECORD, 2 * RECORD_SIZE);
#endif
}

LOCAL int is_fork(void) { return SYSTEM_CALL(SYS_GETPID) != original_process; }

#ifdef KIT_HOSTED

/* A mapping survives a case that closes or reuses the descriptor. */
static volatile char *record;

static void attach_record(void) {
  if (SYSTEM_CALL(SYS_FTRUNCATE, RECORD, RECORD_SIZE) != 0) return;
  record = map(RECORD_SIZE, MAP_SHARED, RECORD);
  attach_coverage();
  SYSTEM_CALL(SYS_CLOSE, RECORD);
}

LOCAL void append_record(const volatile char *line, unsigned length) {
  if (!record) return;
  /* Forks write here too, so only the record itself knows where it ends. */
  unsigned end = 0;
  while (end < RECORD_SIZE && record[end]) end++;
  if (end + length > RECORD_SIZE - (line[0] == 'e' ? 0 : ROOM_FOR_EXIT)) return;
  for (unsigned i = 0; i < length; i++) record[end + i] = line[i];
}

#else

static int has_record;

static void attach_record(void) {
  has_record = 1;
  attach_coverage();
}

LOCAL void append_record(const char *line, unsigned length) {
  if (has_record) write_all(RECORD, line, length);
}

#endif

LOCAL void open_record(void) {
  static const char started[] = "kit-rt started\n";
  if (original_process) return;
  original_process = SYSTEM_CALL(SYS_GETPID);
  /* In a program run by hand, descriptor 3 may be somebody's socket or data. */
  char byte;
  if (SYSTEM_CALL(SYS_PREAD, RECORD, &byte, 1) == 0) attach_record();
  append_record(started, sizeof started - 1);
}

/* The first thread to get here decides how the case ends, and any other sleeps until it has: one
 * thread's pass must not overtake another's failed check. Returns 0 in a fork. */
LOCAL int claim_ending(void) {
  static int ending_thread;
  open_record(); /* A _start under test has not. */
  if (is_fork()) return 0;
  int self = SYSTEM_CALL(SYS_GETTID), first = 0;
  __atomic_compare_exchange_n(&ending_thread, &first, self, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  while (first != 0 && first != self) SYSTEM_CALL(SYS_FUTEX, &ending_thread, FUTEX_WAIT, first);
  return 1;
}

LOCAL NORETURN void end_program(int status) {
  for (;;) SYSTEM_CALL(SYS_EXIT_GROUP, status);
}
