/* Arguments for an ellipsis are promoted, and va_arg reads them in order (C11 6.5.2.2, 7.16). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"
#include <stdarg.h>

/* Reads an argument for each letter, and gives them as the digits of a number. */
static double digits(const char *kinds, ...) {
  va_list list;
  double number = 0;
  va_start(list, kinds);
  for (; *kinds; kinds++) {
    number *= 10;
    if (*kinds == 'i') number += va_arg(list, int);
    if (*kinds == 'l') number += va_arg(list, long long) / 0x100000000;
    if (*kinds == 'd') number += va_arg(list, double);
    if (*kinds == 'p') number += *va_arg(list, int *);
  }
  va_end(list);
  return number;
}

int test_main(void) {
  int four = 4;
  signed char small = hide(-1);
  unsigned short half = hide(65535);
  /* there may be none */
  KIT_CHECK_EQ(1, digits(""), 0);
  /* integers of two widths, and a pointer */
  KIT_CHECK_EQ(2, digits("ilip", 1, 2LL << 32, 3, &four), 1234);
  /* narrow integers arrive as ints */
  KIT_CHECK_EQ(3, digits("ii", small, half), 65525);
  /* a float arrives as a double */
  KIT_CHECK_EQ(4, digits("d", hide_f(1.5f)), 1.5);
  /* the two kinds in turn */
  KIT_CHECK_EQ(5, digits("idid", 1, 2.0, 3, 4.0), 1234);
  /* more than registers */
  KIT_CHECK_EQ(6, digits("iiiiiiiiii", 1, 2, 3, 4, 5, 6, 7, 8, 9, 1), 1234567891);
  return KIT_PASS;
}
