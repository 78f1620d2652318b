/* Structs of integers that fit one or two registers, or just do not. */
// kit: sources small_structs.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
#include "small_structs.h"

int test_main(void) {
  /* one byte */
  KIT_CHECK_EQ(1, DAMAGED(one_byte), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(one_byte), INTACT);
  /* three bytes, which no one load covers */
  KIT_CHECK_EQ(3, DAMAGED(three_bytes), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(three_bytes), INTACT);
  /* six bytes */
  KIT_CHECK_EQ(5, DAMAGED(three_shorts), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(three_shorts), INTACT);
  /* one byte short of 64 bits */
  KIT_CHECK_EQ(7, DAMAGED(seven_bytes), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(seven_bytes), INTACT);
  /* one byte over */
  KIT_CHECK_EQ(9, DAMAGED(nine_bytes), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(nine_bytes), INTACT);
  /* one and a half 64-bit registers */
  KIT_CHECK_EQ(11, DAMAGED(three_ints), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(12, DAMAGED_VARIADIC(three_ints), INTACT);
  /* exactly two of them */
  KIT_CHECK_EQ(13, DAMAGED(two_wide), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(14, DAMAGED_VARIADIC(two_wide), INTACT);
  /* bit-fields */
  KIT_CHECK_EQ(15, DAMAGED(fields), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(16, DAMAGED_VARIADIC(fields), INTACT);
  return KIT_PASS;
}
