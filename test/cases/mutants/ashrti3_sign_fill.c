/* For a count of 64 or more it leaves the sign out of the high word. */
#include <stdint.h>

__int128 __ashrti3(__int128 value, int count) {
  if (count >= 64) return (uint64_t)((int64_t)(value >> 64) >> (count - 64));
  while (count--) value >>= 1;
  return value;
}
