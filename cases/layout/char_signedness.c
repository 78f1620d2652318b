/* Plain char is signed on x86, MIPS and LoongArch, and unsigned under the other psABIs. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

#if defined __i386__ || defined __x86_64__ || defined __mips__ || defined __loongarch__ || \
    defined __sparc__
#define ALL_ONES (-1)
#else
#define ALL_ONES 255
#endif

int test_main(void) {
  /* a char loaded from memory */
  KIT_CHECK_EQ(1, (int)*OPAQUE(&"\xff"[0]), ALL_ONES);
  /* an int narrowed to char in a register */
  KIT_CHECK_EQ(2, (int)(char)OPAQUE(0x1ff), ALL_ONES);
  /* a character constant has the value of that char (C17 6.4.4.4) */
  KIT_CHECK_EQ(3, '\xff', ALL_ONES);
  /* char is a type of its own either way (C17 6.2.5) */
  KIT_CHECK(4, _Generic((char)0, signed char: 0, unsigned char: 0, default: 1));
  return KIT_PASS;
}
