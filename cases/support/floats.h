/* IEEE 754 values as bits, which tell apart what == cannot. */
#ifndef SUPPORT_FLOATS_H
#define SUPPORT_FLOATS_H

#include "basics.h"
#include <float.h>

union binary32 {
  float value;
  u32 bits;
};

union binary64 {
  double value;
  u64 bits;
};

static inline u32 float_bits(float value) { return (union binary32){OPAQUE(value)}.bits; }

static inline u64 double_bits(double value) { return (union binary64){OPAQUE(value)}.bits; }

static inline float float_from(u32 bits) { return (union binary32){.bits = OPAQUE(bits)}.value; }

static inline double double_from(u64 bits) { return (union binary64){.bits = OPAQUE(bits)}.value; }

/* Made by the processor, because MIPS gives the quiet bit the opposite meaning. */
static inline double quiet_nan(void) { return OPAQUE(0.0) / OPAQUE(0.0); }

static inline double infinity(void) { return double_from(0x7ff0000000000000); }

static inline int has_nan_bits(double value) {
  return (double_bits(value) & INT64_MAX) > 0x7ff0000000000000;
}

#endif
