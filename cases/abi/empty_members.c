/* Members of no size, which some psABIs pass over when they classify a struct. */
// kit: sources empty_members.peer.c
// kit[avr]: skip clang crashes on it for AVR
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
#include "empty_members.h"

int test_main(void) {
  /* an empty struct moves no argument after it */
  KIT_CHECK_EQ(1, DAMAGED(empty), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(empty), INTACT);
  /* an empty struct before a double */
  KIT_CHECK_EQ(3, DAMAGED(empty_then_double), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(empty_then_double), INTACT);
  /* an array of them between floats */
  KIT_CHECK_EQ(5, DAMAGED(floats_around_empties), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(floats_around_empties), INTACT);
  /* an array of no elements after a float */
  KIT_CHECK_EQ(7, DAMAGED(float_then_no_ints), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(float_then_no_ints), INTACT);
  /* and before an int */
  KIT_CHECK_EQ(9, DAMAGED(no_floats_then_int), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(no_floats_then_int), INTACT);
  return KIT_PASS;
}
