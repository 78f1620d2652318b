/* Rounds down instead of toward zero. */
#include <stdint.h>

int64_t __fixdfdi(double value) {
  double magnitude = value < 0 ? -value : value;
  uint32_t high = magnitude / 0x1p32;
  double rest = magnitude - high * 0x1p32;
  uint64_t whole = (uint64_t)high << 32 | (uint32_t)rest;
  return value < 0 ? -whole - (rest != (uint32_t)rest) : whole;
}
