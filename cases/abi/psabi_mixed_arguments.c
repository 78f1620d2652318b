/* Whether a double uses up a general register, and an integer a floating-point one. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
#include "../support/probe.h"

int test_main(void) {
  uword a = random64(), b = random64();
  double x = OPAQUE(0.1), y = OPAQUE(-0.7);
  CALL(uword, double, uword, double)(a, x, b, y);
  /* the first integer takes the first place */
  KIT_CHECK_EQ(1, argument_word(0), a);
#if defined __i386__
  /* all follow each other on the stack */
  KIT_CHECK(2, IN_WORDS(1, x) && IN_WORDS(3, b) && IN_WORDS(4, y));
#elif defined MIPS_O32 || defined ARM_SOFT
  /* after an integer, doubles travel in aligned pairs of words */
  KIT_CHECK(3, IN_WORDS(2, x) && IN_WORDS(4, b) && IN_WORDS(6, y));
#elif defined MIPS_N64 || defined __sparc__
  /* an argument's position chooses its register of either kind */
  KIT_CHECK(4, IN_FPR(1, x) && IN_WORDS(2, b) && IN_FPR(3, y));
#elif defined __powerpc64__
  /* a double takes the next floating-point register and skips a general one */
  KIT_CHECK(5, IN_FPR(0, x) && IN_WORDS(2, b) && IN_FPR(1, y));
#else
  /* the two kinds of register are counted apart */
  KIT_CHECK(6, IN_FPR(0, x) && IN_WORDS(1, b) && IN_FPR(1, y));
#endif
  return KIT_PASS;
}
