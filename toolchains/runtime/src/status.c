/* The status record: lines that tell the runner what an exit code cannot. */

#ifdef KIT_HOSTED
#define PASSING_STATUS 0
#else
#define PASSING_STATUS KIT_PASS
#endif

LOCAL void record_status(const char *label, int status) {
  struct text line;
  line.length = 0;
  add_string(&line, label);
  add_int(&line, status);
  add_char(&line, '\n');
  append_record(line.bytes, line.length);
}

/* Notes a failing status before the exit handlers run, since one of them may replace it. This does
 * not claim the ending: a handler may wait for a thread that then fails a check. */
LOCAL void record_leaving(int status) {
  static int has_failed;
  open_record();
  if (has_failed || status == PASSING_STATUS || is_fork()) return;
  has_failed = 1;
  record_status("leaving ", status);
}

/* Returns the status to exit with. */
LOCAL int record_exit(int status) {
  int is_original = claim_ending();
#if defined KIT_COVERAGE && !defined KIT_BOARD
  add_to_tally();
#endif
  if (!is_original) return status;
  record_status("exit ", status);
  /* The kernel keeps eight bits, which would turn 298 into 42. */
  return status < 0 || status > 255 ? 255 : status;
}

LOCAL NORETURN void leave(int status) {
  end_program(record_exit(status));
}

WEAK void kit_skip(const char *reason) {
  if (claim_ending()) {
    struct text line;
    line.length = 0;
    add_string(&line, "skip ");
    add_clipped(&line, reason ? reason : "", 1000);
    add_char(&line, '\n');
    append_record(line.bytes, line.length);
  }
  FLUSH_LIBC();
  leave(77);
}
