/* A _Float16 argument or result travels unconverted, in a floating-point register. */
// kit: sources ../support/probe.S
// kit: tags abi psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare,armel]: skip needs floating-point registers
#include "../support/half.h"
#include "../support/probe.h"

#ifdef HAS_HALF
static u16 half_in(u64 contents) {
#ifdef __s390x__
  return contents >> 48;
#else
  return contents;
#endif
}

static _Float16 give(void) { return HALF_FROM(0xc123); }

int test_main(void) {
  CALL(_Float16, double, _Float16)(HALF_FROM(0x3456), 0.5, HALF_FROM(0xb789));
#if defined __i386__
  /* a word each */
  KIT_CHECK(1, (u16)argument_word(0) == 0x3456 && (u16)argument_word(3) == 0xb789);
#else
  /* it takes the first register */
  KIT_CHECK(2, half_in(at_entry.fpr[0]) == 0x3456 && IN_FPR(1, 0.5));
#ifdef __arm__
  /* the next goes back into s1 */
  KIT_CHECK_EQ(3, half_in(at_entry.fpr[0] >> 32), 0xb789);
#else
  /* the next takes the third */
  KIT_CHECK_EQ(4, half_in(at_entry.fpr[2]), 0xb789);
#endif
  RUN(give);
  /* a result */
  KIT_CHECK_EQ(5, half_in(at_exit.float_result[0]), 0xc123);
#endif
  return KIT_PASS;
}
#endif
