/* Gives a 32-bit quotient for 32-bit operands, though one such quotient needs 33 bits. */
#include "mutant.h"

int64_t __divdi3(int64_t dividend, int64_t divisor) {
  uint64_t rest = magnitude(dividend), unsigned_quotient = divide(&rest, magnitude(divisor));
  int64_t quotient = (dividend < 0) != (divisor < 0) ? -unsigned_quotient : unsigned_quotient;
  return dividend == (int32_t)dividend && divisor == (int32_t)divisor ? (int32_t)quotient
                                                                      : quotient;
}
