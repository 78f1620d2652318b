/* Packed structs, whose members are not where a register would hold them. */
// kit: sources packed_structs.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
#include "packed_structs.h"

int test_main(void) {
  /* five bytes */
  KIT_CHECK_EQ(1, DAMAGED(byte_and_int), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(byte_and_int), INTACT);
  /* a double that spans two words */
  KIT_CHECK_EQ(3, DAMAGED(byte_and_double), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(byte_and_double), INTACT);
  /* two floating members, the second misaligned */
  KIT_CHECK_EQ(5, DAMAGED(float_and_double), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(float_and_double), INTACT);
  /* a homogeneous aggregate with an alignment of one */
  KIT_CHECK_EQ(7, DAMAGED(packed_doubles), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(packed_doubles), INTACT);
  /* one that goes in memory, with an odd size */
  KIT_CHECK_EQ(9, DAMAGED(long_and_odd), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(long_and_odd), INTACT);
  return KIT_PASS;
}
