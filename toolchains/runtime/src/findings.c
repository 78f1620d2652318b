/* The sanitizers that this runtime was built for. The includer says, with `save_finding` and
 * `die_of_finding`, how a finding reaches the runner. */

/* The runner reads this line, so that a finding fails the test however the program then ends. */
LOCAL void record_finding(const char *check, const char *file, int line, const char *message) {
  struct text text;
  text.length = 0;
  add_string(&text, "finding ");
  add_string(&text, check);
  add_char(&text, ' ');
  add_int(&text, line);
  add_char(&text, ' ');
  add_clipped(&text, message, 600);
  add_char(&text, '\t');
  add_clipped(&text, file, 1300);
  add_char(&text, '\n');
  save_finding(&text);
}

#ifdef KIT_SANITIZE_UNDEFINED
#include "undefined.c"
#endif
#ifdef KIT_SANITIZE_ADDRESS
#include "address.c"
#endif
