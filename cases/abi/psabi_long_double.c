/* Where a long double argument goes, after one word. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[ppc64le-musl]: cflags -DPOWER_WITH_MUSL
#include "../support/probe.h"

static union {
  long double value;
  u64 halves[2];
} wide = {0.1L};

static NOINLINE void pass(uword after) { CALL(uword, long double, uword)(0, wide.value, after); }

int test_main(void) {
  uword after = random64();
  pass(after);
#if defined __x86_64__
  /* on the stack, taking no register */
  KIT_CHECK(1, words_hold(GPRS, &wide, 10) && IN_WORDS(1, after));
#elif defined __i386__
  /* in three words of the stack */
  KIT_CHECK(2, words_hold(1, &wide, 10) && IN_WORDS(4, after));
#elif defined __aarch64__ || defined ARM_VFP
  /* in one floating-point register, of which the probe sees the low 64 bits */
  KIT_CHECK(3, at_entry.fpr[0] == wide.halves[IS_BIG_ENDIAN] && IN_WORDS(1, after));
#elif defined __s390x__ || __riscv_xlen == 32
  /* by reference */
  KIT_CHECK(4, BY_REFERENCE(1, wide.value) && IN_WORDS(2, after));
#elif defined RISCV_RULES
  /* in the next two general registers */
  KIT_CHECK(5, IN_WORDS(1, wide.value) && IN_WORDS(3, after));
#elif defined POWER_WITH_MUSL
  /* as a double, which uses up one general register */
  KIT_CHECK(10, at_entry.fpr[0] == wide.halves[0] && IN_WORDS(2, after));
#elif defined __powerpc64__
  /* in two floating-point registers, and it uses up two general ones */
  KIT_CHECK(6, at_entry.fpr[0] == wide.halves[0] && at_entry.fpr[1] == wide.halves[1] &&
                   IN_WORDS(3, after));
#elif defined POWERPC_32
  /* in two floating-point registers, and in no general one */
  KIT_CHECK(9, at_entry.fpr[0] == wide.halves[0] && at_entry.fpr[1] == wide.halves[1] &&
                   IN_WORDS(1, after));
#elif defined MIPS_N64 || defined __sparc__
  /* in an even pair of floating-point registers */
  KIT_CHECK(7, at_entry.fpr[2] == wide.halves[0] && at_entry.fpr[3] == wide.halves[1] &&
                   IN_WORDS(4, after));
#else
  /* as a double, in an even pair */
  KIT_CHECK(8, IN_WORDS(2, wide.value) && IN_WORDS(4, after));
#endif
  return KIT_PASS;
}
