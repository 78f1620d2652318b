/* Gives the remainder the sign of the quotient. */
#include "mutant.h"

int64_t __moddi3(int64_t dividend, int64_t divisor) {
  uint64_t rest = magnitude(dividend);
  divide(&rest, magnitude(divisor));
  return (dividend < 0) != (divisor < 0) ? -rest : rest;
}
