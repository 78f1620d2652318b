/* What the wrong routines are made of. The volatile bytes keep a loop from becoming a call. */
#include <stddef.h>
#include <stdint.h>

#define BYTES(pointer) ((volatile unsigned char *)(pointer))

static inline void copy_forwards(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++) BYTES(to)[i] = BYTES(from)[i];
}

static inline void copy_backwards(void *to, const void *from, size_t size) {
  while (size--) BYTES(to)[size] = BYTES(from)[size];
}

static inline void fill(void *to, int value, size_t size) {
  for (size_t i = 0; i < size; i++) BYTES(to)[i] = value;
}

/* Right for all operands. Leaves the remainder in *dividend. */
static inline uint64_t divide(uint64_t *dividend, uint64_t divisor) {
  uint64_t quotient = 0;
  for (int bit = 63; bit >= 0; bit--)
    if (*dividend >> bit >= divisor) {
      *dividend -= divisor << bit;
      quotient |= 1ULL << bit;
    }
  return quotient;
}

static inline uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : value; }
