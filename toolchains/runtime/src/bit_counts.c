/* Bit counts for tuples without libgcc, by loops, since a builtin could call the same routine. */

LOCAL int count_ones(uwide value) {
  int count = 0;
  for (; value; value >>= 1) count += value & 1;
  return count;
}

#define BIT_COUNTS(mode, type) \
  WEAK int __clz##mode##2(type value) { return 8 * sizeof value - bit_length(value); } \
  WEAK int __ctz##mode##2(type value) { return count_ones((type)(~value & (value - 1))); } \
  WEAK int __ffs##mode##2(type value) { return bit_length((type)(value & -value)); } \
  WEAK int __popcount##mode##2(type value) { return count_ones(value); } \
  WEAK int __parity##mode##2(type value) { return count_ones(value) & 1; }

BIT_COUNTS(di, u64)
#if WORD_BITS == 64
BIT_COUNTS(ti, uwide)
#else
BIT_COUNTS(si, unsigned)
#endif
