/* How a sanitizer's finding ends a case. */

LOCAL void save_finding(struct text *line) {
  claim_ending();
  append_record(line->bytes, line->length);
}

LOCAL NORETURN void die_of_finding(struct text *message) {
  FLUSH_LIBC();
  write_all(2, message->bytes, message->length);
  kit_abort();
}

#include "findings.c"
