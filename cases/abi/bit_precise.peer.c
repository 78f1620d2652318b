#include "bit_precise.h"

#ifdef __BITINT_MAXWIDTH__
s64 sum_of(s7 a, u17 b, s33 c, s7 d, u17 e, s33 f, s7 g, u17 h, s33 i, s7 j) {
  return (s64)a + b + c + d + e + f + g + h + i + j;
}

s7 low_7(int value) { return value; }
u17 low_17(int value) { return value; }
u100 doubled(int before, u100 value, int after) { return value + value + (u100)(after - before); }
#endif
