/* The registers in which scalars come back. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
// kit[ppc+clang]: xfail clang passes and returns a complex value in memory, and GCC, libgcc and glibc in registers
#include "../support/probe.h"

static uword give_word(void) { return OPAQUE(0x11223344u) * 3; }
static double give_double(void) { return OPAQUE(0.375) * 2; }
static float give_float(void) { return OPAQUE(-1.25f) * 2; }

/* s390x returns both of these in memory. */
#ifndef __s390x__
static udword give_pair(void) { return OPAQUE(DWORD(0x55667788, 0x99aabbcc)); }
#if !defined __i386__ && !defined ARM_SOFT
static _Complex double give_complex(void) { return __builtin_complex(OPAQUE(1.5), OPAQUE(2.5)); }
#endif
#endif

int test_main(void) {
  RUN(give_word);
  /* a word */
  KIT_CHECK_EQ(1, at_exit.result[0], 0x336699ccu);
  RUN(give_double);
#ifdef ARM_SOFT
  /* a double, in a pair of general registers */
  KIT_CHECK_MEM(6, at_exit.result, &(double){0.75}, sizeof(double));
  RUN(give_float);
  /* a float, in the first */
  KIT_CHECK_EQ(7, float_from(at_exit.result[0]), -2.5f);
#else
  /* a double; on i386, at the top of the x87 stack */
  KIT_CHECK_EQ(2, at_exit.float_result[0], double_bits(0.75));
  RUN(give_float);
#ifdef __sparc__
  at_exit.float_result[0] >>= 32;
#endif
  /* a float; on SPARC, in the other half of the register than an argument */
  KIT_CHECK_EQ(3, float_in(at_exit.float_result[0]), -2.5f);
#endif
#ifndef __s390x__
  RUN(give_pair);
  /* a double word that needs two registers has its high word first on big-endian */
  KIT_CHECK(4, DWORD_BITS == WORD_BITS ? (u64)at_exit.result[0] == OPAQUE(0x5566778899aabbcc)
                                       : at_exit.result[!IS_BIG_ENDIAN] == 0x55667788 &&
                                             at_exit.result[IS_BIG_ENDIAN] == 0x99aabbcc);
#ifdef POWERPC_32
  RUN(give_complex);
  /* a complex double starts in the general registers */
  KIT_CHECK_MEM(8, at_exit.result, &(double){1.5}, sizeof(double));
#elif !defined __i386__ && !defined ARM_SOFT
  RUN(give_complex);
  /* a complex double takes two, but on i386 and soft-float Arm memory */
  KIT_CHECK(5, at_exit.float_result[0] == double_bits(1.5) &&
                   at_exit.float_result[1] == double_bits(2.5));
#endif
#endif
  return KIT_PASS;
}
