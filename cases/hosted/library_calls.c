/* Structs, complex values and callbacks into a C library that another compiler built. */
// kit: hosted
// kit: tags abi
// kit[avr]: skip avr-libc has no <complex.h>
// kit[ppc+clang]: xfail clang passes and returns a complex value in memory, and GCC, libgcc and glibc in registers
#include "../support/basics.h"
#include <complex.h>
#include <math.h>
#include <stdlib.h>

static int by_value(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

int main(void) {
  div_t small = OPAQUE(&div)(-17, 5);
  /* a result of two ints */
  KIT_CHECK(1, small.quot == -3 && small.rem == -2);
  lldiv_t large = OPAQUE(&lldiv)(0x700000003, 0x100000000);
  /* a result of two long longs */
  KIT_CHECK(2, large.quot == 7 && large.rem == 3);

  float complex narrow = OPAQUE(&conjf)(__builtin_complex(1.5f, 2.5f));
  /* a complex float, both ways */
  KIT_CHECK(3, crealf(narrow) == 1.5f && cimagf(narrow) == -2.5f);
  long double complex wide = OPAQUE(&conjl)(__builtin_complex(3.5L, 4.5L));
  /* a complex long double, both ways */
  KIT_CHECK(4, creall(wide) == 3.5L && cimagl(wide) == -4.5L);
  /* a long double beside a negative int */
  KIT_CHECK_EQ(5, OPAQUE(&ldexpl)(48.0L, -4), 3);

  double items[50];
  for (int i = 0; i < COUNT(items); i++) items[i] = i * 7 % COUNT(items);
  qsort(items, COUNT(items), sizeof items[0], by_value);
  for (int i = 0; i < COUNT(items); i++)
    /* the library calls back, and reads a negative result as one */
    KIT_CHECK_EQ(6, items[i], i);
  return 0;
}
