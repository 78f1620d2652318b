/* Aggregates with both floating and integer members. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
// kit[sparc64+clang]: xfail clang passes a union of a double in a floating-point register
#include "../support/probe.h"

static struct apart {
  double x;
  uword n;
} apart = {0.1, 0x11223344};
static struct together {
  float x;
  s32 n;
} together = {0.2f, 0x55667788};
static union either {
  double x;
  u64 n;
} either = {0.3};

static NOINLINE void pass_apart(void) { CALL(struct apart)(apart); }
static NOINLINE void pass_together(void) { CALL(struct together)(together); }
static NOINLINE void pass_either(void) { CALL(union either)(either); }

int test_main(void) {
  pass_apart();
#if defined __x86_64__ || defined RISCV_RULES
  /* a double and a word take the first register of each kind */
  KIT_CHECK(1, IN_FPR(0, apart.x) && IN_WORDS(0, apart.n));
#elif defined MIPS_N64 || defined __sparc__
  /* each takes the register of its own kind at its position */
  KIT_CHECK(2, IN_FPR(0, apart.x) && IN_WORDS(1, apart.n));
#elif defined __s390x__ || defined POWERPC_32
  /* they are passed by reference */
  KIT_CHECK(3, BY_REFERENCE(0, apart));
#else
  /* they are passed as words */
  KIT_CHECK(4, IN_WORDS(0, apart.x) && IN_WORDS(WORDS_PER_DOUBLE, apart.n));
#endif

  pass_together();
#ifdef RISCV_RULES
  /* a float and an int are taken apart, though they would fit one word */
  KIT_CHECK(5, float_in(at_entry.fpr[0]) == together.x && (s32)argument_word(0) == together.n);
#elif defined __sparc__
  /* each takes its half of the register of its own kind */
  KIT_CHECK(8, float_in(at_entry.fpr[0] >> 32) == together.x && (s32)argument_word(0) == together.n);
#else
  /* a float that shares 64 bits with an int is passed with it, as an integer */
  KIT_CHECK(6, AS_BYTES(0, together));
#endif

  pass_either();
  /* a union of a double and an integer is an integer everywhere */
  KIT_CHECK(7, AS_BYTES(0, either));
  return KIT_PASS;
}
