/* A string literal is a static array, joined with its neighbours after escapes (C11 6.4.5). */
#include "../support/iso.h"

static const char *from_function(void) { return "outlives"; }

int test_main(void) {
  /* neighbours are joined */
  KIT_CHECK_STR(1, "con" "cat" "" "enated", "concatenated");
  /* an escape ends with its own literal */
  KIT_CHECK(2, sizeof("\x4" "1") == 3 && ("\x4" "1")[1] == '1');
  /* an octal escape takes three digits at most */
  KIT_CHECK(3, sizeof "\1234" == 3 && "\1234"[1] == '4');
  /* and only octal ones */
  KIT_CHECK(4, sizeof "\18" == 3 && "\18"[0] == 1);
  /* a null character does not end it */
  KIT_CHECK(5, sizeof "a\0b" == 4 && "a\0b"[hide(2)] == 'b');
  /* nor make it the same as another */
  KIT_CHECK_EQ(6, "a\0c"[hide(2)], 'c');
  /* it holds no comments */
  KIT_CHECK_EQ(7, sizeof "/* x */ // y", 13);
  /* an escaped backslash does not escape the quote */
  KIT_CHECK_EQ(8, "\\"[hide(0)] + "\""[hide(0)], 92 + 34);
  /* it outlives the call */
  KIT_CHECK_STR(9, from_function(), "outlives");
  return KIT_PASS;
}
