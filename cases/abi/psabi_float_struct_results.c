/* Where a struct with floating members comes back. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
#include "../support/probe.h"

struct doubles {
  double x, y;
};
struct mixed {
  double x;
  uword n;
};

#define MARK 0x5a6b7c8du

/* The argument has made way for the address of the result. */
#define IN_MEMORY(type) \
  (((type(*)(uword))OPAQUE(&probe_hidden_pointer))(MARK), argument_word(1) == MARK)

#if defined __i386__ || defined __s390x__ || defined MIPS_O32 || defined ARM_SOFT || \
    defined POWERPC_32
#define ALL_IN_MEMORY
#else
static struct doubles give_doubles(void) { return (struct doubles){OPAQUE(1.5), OPAQUE(2.5)}; }
#ifndef __arm__
static struct mixed give_mixed(void) { return (struct mixed){OPAQUE(3.5), OPAQUE(MARK)}; }
#endif
#endif

int test_main(void) {
#ifdef ALL_IN_MEMORY
  /* two doubles come back in memory */
  KIT_CHECK(1, IN_MEMORY(struct doubles));
#else
  RUN(give_doubles);
  /* two doubles come back in two floating-point registers */
  KIT_CHECK(2, at_exit.float_result[0] == double_bits(1.5) &&
                   at_exit.float_result[1] == double_bits(2.5));
#endif
#if defined ALL_IN_MEMORY || defined __arm__
  /* a double and a word come back in memory */
  KIT_CHECK(3, IN_MEMORY(struct mixed));
#elif defined __x86_64__ || defined RISCV_RULES
  RUN(give_mixed);
  /* a double and a word take the first register of each kind */
  KIT_CHECK(4, at_exit.float_result[0] == double_bits(3.5) && at_exit.result[0] == MARK);
#elif defined __sparc__
  RUN(give_mixed);
  /* each takes the register of its own kind at its position */
  KIT_CHECK(6, at_exit.float_result[0] == double_bits(3.5) && at_exit.result[1] == MARK);
#else
  RUN(give_mixed);
  /* a double and a word take two general registers */
  KIT_CHECK(5, at_exit.result[0] == double_bits(3.5) && at_exit.result[1] == MARK);
#endif
  return KIT_PASS;
}
