/* #if computes with integers, and skips whole groups (C11 6.10.1). */
#include "../support/iso.h"

#define EMPTY
#define THREE 3

int test_main(void) {
#if defined EMPTY && defined(THREE) && !defined MISSING && MISSING == 0 && THREE * 2 == 6
  step(1, 0);
#endif
  /* defined, and a name that is no macro counts as zero */
  KIT_CHECK_EQ(1, steps(), 1);
#if (7 / 2 << 1 | 1) == 7 && 7 % 4 == 3 && (5 ^ 6) == 3
  step(1, 0);
#endif
  /* the operators are those of C */
  KIT_CHECK_EQ(2, steps(), 1);
#if THREE == 1
  step(1, 0);
#elif THREE > 1
  step(2, 0);
#elif THREE == 3
  step(3, 0);
#else
  step(4, 0);
#endif
  /* only the first group that holds is taken */
  KIT_CHECK_EQ(3, steps(), 2);
#ifdef MISSING
#if 1
#error A skipped group is not read.
#else
  step(1, 0);
#endif
#else
  step(2, 0);
#endif
  /* nested groups are skipped with the outer one */
  KIT_CHECK_EQ(4, steps(), 2);
#if (1 || 1 / 0) && (0 ? 1 / 0 : 'b' - 'a')
  step(1, 0);
#endif
  /* an operand that is not needed is not evaluated */
  KIT_CHECK_EQ(5, steps(), 1);
#undef THREE
#ifndef THREE
  step(1, 0);
#endif
  /* #undef ends a definition */
  KIT_CHECK_EQ(6, steps(), 1);
  return KIT_PASS;
}
