/* A struct of two doubles when one floating-point register is left, and a double after it. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
#include "../support/probe.h"

#if defined __powerpc64__
#define ALL_BUT_ONE(x) x, x, x, x, x, x, x, x, x, x, x, x
#elif defined __sparc__
#define ALL_BUT_ONE(x) x, x, x, x, x, x, x, x, x, x, x, x, x, x, x
#elif defined __s390x__
#define ALL_BUT_ONE(x) x, x, x
#elif defined __i386__ || defined MIPS_O32 || defined ARM_SOFT
#define ALL_BUT_ONE(x) x
#else
#define ALL_BUT_ONE(x) x, x, x, x, x, x, x
#endif

static struct two {
  double x, y;
} two = {0.2, 0.3};
static double after = 0.4;

static NOINLINE void pass(void) {
  CALL(ALL_BUT_ONE(double), struct two, double)(ALL_BUT_ONE(1.0), two, after);
}

int test_main(void) {
  pass();
#if defined __x86_64__
  /* the struct leaves the register to the double */
  KIT_CHECK(1, IN_WORDS(GPRS, two) && IN_FPR(7, after));
#elif defined __aarch64__ || defined ARM_VFP
  /* the struct goes on the stack, and nothing after it takes the register */
  KIT_CHECK(2, IN_WORDS(GPRS, two) && IN_WORDS(GPRS + 2 * WORDS_PER_DOUBLE, after));
#elif defined __s390x__ || __riscv_xlen == 32 || defined POWERPC_32
  /* the struct goes by reference */
  KIT_CHECK(3, BY_REFERENCE(0, two) && IN_FPR(FPRS - 1, after));
#elif defined RISCV_RULES
  /* the struct falls back on general registers */
  KIT_CHECK(4, IN_WORDS(0, two) && IN_FPR(7, after));
#elif defined __powerpc64__ || defined MIPS_N64 || defined __sparc__
  /* the struct is split between the register and its own place on the stack */
  KIT_CHECK(5, IN_FPR(FPRS - 1, two.x) && IN_WORDS(FPRS, two.y) && IN_WORDS(FPRS + 1, after));
#else
  /* both are passed as words */
  KIT_CHECK(6, IN_WORDS(2, two) && IN_WORDS(6, after));
#endif
  return KIT_PASS;
}
