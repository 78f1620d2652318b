/* Homogeneous aggregates, on both sides of each psABI's limit on their members. */
// kit: sources float_structs.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
#include "float_structs.h"

int test_main(void) {
  /* one float */
  KIT_CHECK_EQ(1, DAMAGED(one_float), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(one_float), INTACT);
  /* two floats, the most on RISC-V */
  KIT_CHECK_EQ(3, DAMAGED(two_floats), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(two_floats), INTACT);
  /* three floats */
  KIT_CHECK_EQ(5, DAMAGED(three_floats), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(three_floats), INTACT);
  /* two doubles */
  KIT_CHECK_EQ(7, DAMAGED(two_doubles), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(two_doubles), INTACT);
  /* four nested doubles, the most on Arm */
  KIT_CHECK_EQ(9, DAMAGED(nested), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(nested), INTACT);
  /* five floats */
  KIT_CHECK_EQ(11, DAMAGED(five_floats), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(12, DAMAGED_VARIADIC(five_floats), INTACT);
  /* eight doubles, the most on POWER */
  KIT_CHECK_EQ(13, DAMAGED(eight_doubles), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(14, DAMAGED_VARIADIC(eight_doubles), INTACT);
  /* nine floats */
  KIT_CHECK_EQ(15, DAMAGED(nine_floats), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(16, DAMAGED_VARIADIC(nine_floats), INTACT);
  return KIT_PASS;
}
