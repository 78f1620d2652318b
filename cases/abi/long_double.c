/* long double across a call. It is only moved, so this needs no helper routine. */
// kit: sources long_double.peer.c
// kit[avr]: skip needs a 64-bit double
// kit[sparc64+clang<22]: xfail clang passes a long double at an even word, but va_arg does not skip to it
// kit[ppc+clang]: xfail clang and its va_arg disagree on the place of a long double
#include "long_double.h"
#include <float.h>

/* The x87 format leaves the rest of its storage as padding. */
#define VALUE_BYTES (LDBL_MANT_DIG == 64 ? 10 : sizeof(long double))

/* None is a finite binary fraction, so every digit is in use. */
static const long double v[6] = {0.1L, -0.3L, 1.7L, -1e100L / 3, 1e-100L, 123.456L};

int test_main(void) {
  long double back = keep_named(1, v[0], 2, v[1], v[2], v[3], v[4], 3, v[5]);
  for (int i = 0; i < 6; i++)
    /* named arguments, in registers and on the stack */
    KIT_CHECK_MEM(1, &kept[i], &v[i], VALUE_BYTES);
  /* the result, which also tells that the scalars between them arrived */
  KIT_CHECK_MEM(2, &back, &v[5], VALUE_BYTES);

  back = keep_variadic(6, v[5], 0, v[4], 0, v[3], 0, v[2], 0, v[1], 0, v[0], 0);
  for (int i = 0; i < 6; i++)
    /* variadic arguments, each after an int */
    KIT_CHECK_MEM(3, &kept[i], &v[5 - i], VALUE_BYTES);

  for (int i = 0; i < 10; i++) keep_boxed(1, (struct boxed){v[0]});
  struct boxed box = keep_boxed(1, (struct boxed){v[2]});
  /* a struct of one, both ways; the unused results before it did not fill the x87 stack */
  KIT_CHECK_MEM(4, &box.value, &v[2], VALUE_BYTES);
  return KIT_PASS;
}
