/* Doubles take the floating-point registers. Where the rest go differs by psABI. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
#include "../support/probe.h"

#if defined RISCV_RULES || defined ARM_SOFT
/* Into the general registers. */
enum { FIRST_SPILLED = 0 };
#elif defined __powerpc64__ || defined __mips__ || defined __sparc__
/* To the place that they would have if all were integers. */
enum { FIRST_SPILLED = FPRS * WORDS_PER_DOUBLE };
#else
/* To the start of the stack. */
enum { FIRST_SPILLED = GPRS };
#endif

#define FIVE_DOUBLES double, double, double, double, double
#define FIVE_FROM(i) d[i], d[i + 1], d[i + 2], d[i + 3], d[i + 4]

int test_main(void) {
  double d[20];
  for (int i = 0; i < COUNT(d); i++) d[i] = OPAQUE(i + 0.1);
  CALL(FIVE_DOUBLES, FIVE_DOUBLES, FIVE_DOUBLES, FIVE_DOUBLES)
  (FIVE_FROM(0), FIVE_FROM(5), FIVE_FROM(10), FIVE_FROM(15));
  for (int i = 0; i < FPRS; i++)
    /* the first ones are in registers */
    KIT_CHECK_EQ(1, at_entry.fpr[i], double_bits(d[i]));
  for (int i = FPRS; i < COUNT(d); i++)
    /* the others follow each other from their first place */
    KIT_CHECK(2, IN_WORDS(FIRST_SPILLED + (i - FPRS) * WORDS_PER_DOUBLE, d[i]));
  return KIT_PASS;
}
