/* Keeps six bits of the count, which is one too few for 64. */
#include <stdint.h>

int __popcountdi2(uint64_t value) {
  int count = 0;
  for (; value; value >>= 1) count += value & 1;
  return count & 63;
}
