/* Converts each half on its own, so the high one is rounded without knowing of the low. */
#include <stdint.h>

double __floatuntidf(unsigned __int128 value) {
  return (uint64_t)(value >> 64) * 0x1p64 + (uint64_t)value;
}
