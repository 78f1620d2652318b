/* Division one bit at a time: a reference that uses no divide instruction and no helper routine. */
#ifndef SUPPORT_LONG_DIVISION_H
#define SUPPORT_LONG_DIVISION_H

#include "basics.h"

struct division {
  udword quotient, remainder;
};

static inline struct division long_division(udword dividend, udword divisor) {
  udword remainder = 0;
  for (int i = 0; i < DWORD_BITS; i++) {
    int carry = remainder >> (DWORD_BITS - 1);
    remainder = remainder << 1 | dividend >> (DWORD_BITS - 1);
    dividend <<= 1;
    if (carry || remainder >= divisor) {
      remainder -= divisor;
      dividend |= 1;
    }
  }
  return (struct division){dividend, remainder};
}

#endif
