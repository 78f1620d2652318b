/* A static initializer is converted as an assignment would be (C11 6.7.9). */
#include "../support/iso.h"

static volatile unsigned char wrapped = -1;
static volatile long long extended = -2, not_extended = 0xfffffffeu;
static volatile unsigned long long all_ones = -1;
static volatile int truncated = (int)-2.75;
static volatile double from_int = 7 / 2, from_mixed = 7 / 2.0;
static volatile float from_double = 0.1;

int test_main(void) {
  /* to a narrow unsigned type */
  KIT_CHECK_EQ(1, wrapped, 255);
  /* to a wide type, by the source's sign */
  KIT_CHECK(2, extended == -2 && not_extended == 0xfffffffe);
  /* to a wide unsigned one */
  KIT_CHECK_EQ(3, all_ones, ULLONG_MAX);
  /* from floating, toward zero */
  KIT_CHECK_EQ(4, truncated, -2);
  /* an operator converts its operands */
  KIT_CHECK_EQ(5, from_mixed, 3.5);
  /* to float, with rounding */
  KIT_CHECK_EQ(6, from_double, hide_f(hide_d(0.1)));
  /* a division of integers truncates, whatever it initializes */
  KIT_CHECK_EQ(7, from_int, 3);
  return KIT_PASS;
}
