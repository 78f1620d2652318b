/* Unions, whose class comes from all of their members and not from the first. */
// kit: sources unions.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
#include "unions.h"

int test_main(void) {
  /* a float or an int */
  KIT_CHECK_EQ(1, DAMAGED(float_or_int), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(float_or_int), INTACT);
  /* a double or bytes */
  KIT_CHECK_EQ(3, DAMAGED(double_or_bytes), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(double_or_bytes), INTACT);
  /* floats alone, a homogeneous aggregate on Arm */
  KIT_CHECK_EQ(5, DAMAGED(float_or_floats), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(float_or_floats), INTACT);
  /* floating members of two sizes */
  KIT_CHECK_EQ(7, DAMAGED(floats_or_double), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(floats_or_double), INTACT);
  /* a first member that is the smallest */
  KIT_CHECK_EQ(9, DAMAGED(byte_or_words), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(byte_or_words), INTACT);
  /* a union inside a struct */
  KIT_CHECK_EQ(11, DAMAGED(holds_union), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(12, DAMAGED_VARIADIC(holds_union), INTACT);
  return KIT_PASS;
}
