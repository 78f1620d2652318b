/* A float with a prototype is not promoted, and each psABI holds it in a register its own way. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
#include "../support/probe.h"

int test_main(void) {
  float first = OPAQUE(1.25f), last = OPAQUE(-3.5f);
  double middle = OPAQUE(0.1);
  CALL(float, double, float)(first, middle, last);
#if defined __i386__
  /* on the stack a float takes one word, and nothing pads the double */
  KIT_CHECK(1, IN_WORDS(0, first) && IN_WORDS(1, middle) && IN_WORDS(3, last));
#elif defined ARM_SOFT
  /* each takes general registers, and the double an even pair */
  KIT_CHECK(7, IN_WORDS(0, first) && IN_WORDS(2, middle) && IN_WORDS(4, last));
#else
  /* the first two take a register each */
  KIT_CHECK(2, float_in(at_entry.fpr[0]) == first && IN_FPR(1, middle));
#if defined __arm__
  /* the last goes back into s1, the half of d0 that the double passed over */
  KIT_CHECK_EQ(3, float_in(at_entry.fpr[0] >> 32), last);
#elif defined MIPS_O32
  /* the last is on the stack, since the first two used up four words */
  KIT_CHECK(4, IN_WORDS(4, last));
#else
  /* the last takes the third */
  KIT_CHECK_EQ(5, float_in(at_entry.fpr[2]), last);
#endif
#endif
#ifdef __riscv
  /* the upper half of the register is all ones */
  KIT_CHECK_EQ(6, at_entry.fpr[0] >> 32, UINT32_MAX);
#endif
  return KIT_PASS;
}
