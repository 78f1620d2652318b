/* Structs whose members belong in registers of different kinds. */
// kit: sources mixed_structs.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
#include "mixed_structs.h"

int test_main(void) {
  /* a float and an int in 64 bits */
  KIT_CHECK_EQ(1, DAMAGED(float_int), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(float_int), INTACT);
  /* an integer, then a double */
  KIT_CHECK_EQ(3, DAMAGED(wide_double), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(wide_double), INTACT);
  /* a double, then an integer */
  KIT_CHECK_EQ(5, DAMAGED(double_wide), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(double_wide), INTACT);
  /* two floats and an int */
  KIT_CHECK_EQ(7, DAMAGED(floats_int), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(floats_int), INTACT);
  /* floating members of two sizes */
  KIT_CHECK_EQ(9, DAMAGED(double_floats), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(double_floats), INTACT);
  /* an array beside a float */
  KIT_CHECK_EQ(11, DAMAGED(bytes_float), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(12, DAMAGED_VARIADIC(bytes_float), INTACT);
  /* a double that is not aligned */
  KIT_CHECK_EQ(13, DAMAGED(skewed), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(14, DAMAGED_VARIADIC(skewed), INTACT);
  return KIT_PASS;
}
