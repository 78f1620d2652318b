/* Structs with bit-fields, which count as integers unless they have no width. */
// kit: sources bitfield_structs.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
#include "bitfield_structs.h"

int test_main(void) {
  /* fields that fill a word */
  KIT_CHECK_EQ(1, DAMAGED(all_bits), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(all_bits), INTACT);
  /* fields wider than 32 bits */
  KIT_CHECK_EQ(3, DAMAGED(wide_bits), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(wide_bits), INTACT);
  /* a float beside two fields */
  KIT_CHECK_EQ(5, DAMAGED(float_and_bits), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(float_and_bits), INTACT);
  /* a field of no width between floats */
  KIT_CHECK_EQ(7, DAMAGED(parted_floats), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(parted_floats), INTACT);
  /* and in a union with a double */
  KIT_CHECK_EQ(9, DAMAGED(double_or_nothing), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(double_or_nothing), INTACT);
  return KIT_PASS;
}
