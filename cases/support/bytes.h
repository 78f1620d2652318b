/* Buffers for the memory cases. Each access is volatile, so no loop here becomes a call to the
   routine under test. */
#ifndef SUPPORT_BYTES_H
#define SUPPORT_BYTES_H

#include "basics.h"
#include <kit/string.h>

/* The routines themselves, and not what a compiler would put in their place. */
#define call_memcpy OPAQUE(&memcpy)
#define call_memmove OPAQUE(&memmove)
#define call_memset OPAQUE(&memset)
#define call_memcmp OPAQUE(&memcmp)

/* Surrounds a destination. The pattern never holds it. */
#define GUARD 0xee

/* Neighbours differ, and the pattern does not repeat at any small power of two. */
static inline u8 pattern_at(size_t index) {
  u8 byte = index * 7 + (index >> 8) * 3 + (index >> 8 >> 8);
  return byte == GUARD ? 0x5a : byte;
}

static inline void fill_pattern(volatile void *start, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile u8 *)start)[i] = pattern_at(i);
}

static inline void fill_bytes(volatile void *start, u8 value, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile u8 *)start)[i] = value;
}

/* How many bytes, of at most `size`, follow the pattern from its index `first`. */
static inline size_t pattern_run(const volatile void *start, size_t first, size_t size) {
  size_t i = 0;
  while (i < size && ((const volatile u8 *)start)[i] == pattern_at(first + i)) i++;
  return i;
}

/* How many bytes, of at most `size`, equal `value`. */
static inline size_t value_run(const volatile void *start, u8 value, size_t size) {
  size_t i = 0;
  while (i < size && ((const volatile u8 *)start)[i] == value) i++;
  return i;
}

#endif
