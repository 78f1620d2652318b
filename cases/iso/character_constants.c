/* Character constants and their escapes, in ASCII (C11 6.4.4.4). */
#include "../support/iso.h"

int test_main(void) {
  /* the type is int */
  KIT_CHECK(1, HAS_TYPE('a', int));
  /* the digits are in order */
  KIT_CHECK_EQ(2, '9' - '0', 9);
  /* control characters */
  KIT_CHECK(3, '\a' == 7 && '\b' == 8 && '\t' == 9 && '\n' == 10);
  /* and the rest of them */
  KIT_CHECK(4, '\v' == 11 && '\f' == 12 && '\r' == 13);
  /* quoted marks */
  KIT_CHECK(5, '\'' == 39 && '"' == 34 && '\"' == 34 && '\\' == 92 && '\?' == 63);
  /* octal escapes of each length */
  KIT_CHECK(6, '\0' == 0 && '\17' == 15 && '\101' == 'A');
  /* hexadecimal escapes have any length */
  KIT_CHECK(7, '\x9' == 9 && '\x4A' == 'J' && '\x0004a' == 'J');
  char high = (char)hide(0xf0);
  /* a high byte has the value that a char would have */
  KIT_CHECK_EQ(8, '\xf0', high);
  return KIT_PASS;
}
