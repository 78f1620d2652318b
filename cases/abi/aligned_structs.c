/* Structs that are aligned beyond a stack slot. */
// kit: sources aligned_structs.peer.c
// kit[avr]: skip needs more memory than the chip has
#include "aligned_structs.h"

int test_main(void) {
  /* 8 bytes, through a member */
  KIT_CHECK_EQ(1, DAMAGED(by_member_8), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(by_member_8), INTACT);
  /* 16 bytes, through a member */
  KIT_CHECK_EQ(3, DAMAGED(by_member_16), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(by_member_16), INTACT);
  /* 16 bytes, on the struct itself, which Arm treats otherwise */
  KIT_CHECK_EQ(5, DAMAGED(by_attribute_16), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(by_attribute_16), INTACT);
  /* 32 bytes, more than the stack has */
  KIT_CHECK_EQ(7, DAMAGED(by_member_32), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(by_member_32), INTACT);
  return KIT_PASS;
}
