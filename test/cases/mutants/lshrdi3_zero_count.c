/* With a count of zero it shifts the high word by 32, which the processor reads as 0. */
#include <stdint.h>

uint64_t __lshrdi3(uint64_t value, int count) {
  uint32_t high = value >> 32, low = value;
  if (count >= 32) return high >> (count - 32);
  return (uint64_t)(high >> count) << 32 | low >> count | high << ((32 - count) & 31);
}
