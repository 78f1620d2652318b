/* Converts to float by way of double. */
#include <stdint.h>

float __floatundisf(uint64_t value) {
  volatile double wide = (uint32_t)(value >> 32) * 0x1p32 + (uint32_t)value;
  return wide;
}
