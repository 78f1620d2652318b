/* Reads the exponent of the value as a double, which can round up to the next power of two. */
#include <stdint.h>

int __clzdi2(uint64_t value) {
  union {
    double real;
    uint64_t bits;
  } converted = {value};
  return 1023 + 63 - (int)(converted.bits >> 52);
}
