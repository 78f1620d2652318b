/* Structs that are passed and returned in memory. */
// kit: sources large_structs.peer.c
// kit[avr]: skip needs more memory than the chip has
#include "large_structs.h"

int test_main(void) {
  /* one byte more than two 64-bit registers */
  KIT_CHECK_EQ(1, DAMAGED(odd_size), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(odd_size), INTACT);
  /* five words */
  KIT_CHECK_EQ(3, DAMAGED(five_words), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(five_words), INTACT);
  /* more than all the argument registers hold */
  KIT_CHECK_EQ(5, DAMAGED(past_registers), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(past_registers), INTACT);
  /* a size that is copied with a loop or a call */
  KIT_CHECK_EQ(7, DAMAGED(block), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(block), INTACT);
  return KIT_PASS;
}
