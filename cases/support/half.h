/* _Float16, the binary16 of IEEE 754. A compiler has it only for some targets, so a case puts its
   checks under `#ifdef HAS_HALF`. Elsewhere this header's test_main skips it. */
#ifndef SUPPORT_HALF_H
#define SUPPORT_HALF_H

#include "floats.h"
#include <kit/exit.h>

#ifdef __FLT16_MANT_DIG__
#define HAS_HALF

union binary16 {
  _Float16 value;
  u16 bits;
};

/* The conversion is that of an assignment, from the expression's own type. */
#define HALF_BITS(...) OPAQUE((union binary16){.value = OPAQUE((_Float16)(__VA_ARGS__))}.bits)
#define HALF_FROM(pattern) OPAQUE((union binary16){.bits = OPAQUE(pattern)}.value)

/* The value of a positive finite pattern, in units of the least subnormal, 2^-24. */
static inline u64 half_units(int bits) {
  return bits < 0x400 ? (u64)bits : (u64)(0x400 | (bits & 0x3ff)) << ((bits >> 10) - 1);
}
#else
int test_main(void) { kit_skip("the compiler has no _Float16 for this target"); }
#endif

#endif
