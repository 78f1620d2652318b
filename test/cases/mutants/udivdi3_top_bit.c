/* Takes the quotient for zero whenever the divisor has its top bit set. */
#include "mutant.h"

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
  return divisor >> 63 ? 0 : divide(&dividend, divisor);
}
