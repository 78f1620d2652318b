/* A complex argument is two floating values under some psABIs, and a struct under others. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
// kit[ppc+clang]: xfail clang passes and returns a complex value in memory, and GCC, libgcc and glibc in registers
#include "../support/probe.h"

static _Complex double wide = __builtin_complex(0.1, 0.2);
static _Complex float narrow = __builtin_complex(0.3f, 0.4f);

static NOINLINE void pass_wide(void) { CALL(_Complex double)(wide); }
static NOINLINE void pass_narrow(void) { CALL(_Complex float)(narrow); }

int test_main(void) {
  pass_wide();
#if defined __i386__ || defined MIPS_O32 || defined ARM_SOFT || defined POWERPC_32
  /* a complex double is passed as words */
  KIT_CHECK(1, IN_WORDS(0, wide));
#elif defined __s390x__
  /* a complex double is passed by reference */
  KIT_CHECK(2, BY_REFERENCE(0, wide));
#else
  /* each part takes a register */
  KIT_CHECK(3, IN_FPR(0, __real__ wide) && IN_FPR(1, __imag__ wide));
#endif

  pass_narrow();
#if defined __i386__ || defined MIPS_O32 || defined ARM_SOFT || defined POWERPC_32
  /* so is a complex float */
  KIT_CHECK(4, IN_WORDS(0, narrow));
#elif defined __s390x__
  /* so is a complex float, though it would fit a register */
  KIT_CHECK(5, BY_REFERENCE(0, narrow));
#elif defined __sparc__
  /* the parts share 64 bits, in the order of memory */
  KIT_CHECK_MEM(7, at_entry.fpr, &narrow, sizeof narrow);
#else
#if defined __x86_64__ || defined __arm__
  float imaginary = float_in(at_entry.fpr[0] >> 32);
#else
  float imaginary = float_in(at_entry.fpr[1]);
#endif
  /* the parts of a complex float share 64 bits on x86-64 and Arm, and elsewhere take two */
  KIT_CHECK(6, float_in(at_entry.fpr[0]) == __real__ narrow && imaginary == __imag__ narrow);
#endif
  return KIT_PASS;
}
