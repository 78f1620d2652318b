/* The binary128 of IEEE 754, which nearly every target computes in software. A case puts its checks
   under `#ifdef HAS_QUAD`. Where there is no such type, this header's test_main skips it. */
#ifndef SUPPORT_QUAD_H
#define SUPPORT_QUAD_H

#include "floats.h"
#include <kit/exit.h>

#if LDBL_MANT_DIG == 113
#define HAS_QUAD
typedef long double quad;
#elif defined __SIZEOF_FLOAT128__ && (defined __x86_64__ || defined __i386__)
#define HAS_QUAD
typedef __float128 quad;
#endif

#ifdef HAS_QUAD
union binary128 {
  quad value;
  u64 halves[2];
};

static inline quad quad_from(u64 high, u64 low) {
  volatile union binary128 both;
  both.halves[!IS_BIG_ENDIAN] = high;
  both.halves[IS_BIG_ENDIAN] = low;
  return both.value;
}

static inline u64 high_half(quad value) {
  return (union binary128){OPAQUE(value)}.halves[!IS_BIG_ENDIAN];
}

static inline int has_bits(quad value, u64 high, u64 low) {
  return high_half(value) == high && (union binary128){value}.halves[IS_BIG_ENDIAN] == low;
}

/* The high half of 2^exponent, for a normal number. */
#define POWER(exponent) ((u64)(0x3fff + (exponent)) << 48)
#define SIGN (1ULL << 63)
#define FRACTION 0xffffffffffffULL
#define INFINITE POWER(0x4000)

static inline int is_quad_nan(quad value) { return (high_half(value) & ~SIGN) > INFINITE; }
#else
int test_main(void) { kit_skip("the target has no binary128 type"); }
#endif

#endif
