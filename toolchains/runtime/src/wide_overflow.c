/* Integers of two words: 64 bits on a 32-bit tuple and 128 on a 64-bit one. */

#if WORD_BITS == 64
typedef __int128 wide;
typedef unsigned __int128 uwide;
#define WIDE_NAME(before, after) __##before##ti##after
#else
typedef long long wide;
typedef unsigned long long uwide;
#define WIDE_NAME(before, after) __##before##di##after
#endif

#define HIGH(value) ((word)((uwide)(value) >> WORD_BITS))
#define JOIN(high, low) ((uwide)(word)(high) << WORD_BITS | (word)(low))
#define MAGNITUDE(value) ((value) < 0 ? -(uwide)(value) : (uwide)(value))

/* clang calls this for __builtin_mul_overflow, and libgcc does not have it. */
WEAK wide WIDE_NAME(mulo, 4)(wide a, wide b, int *overflow) {
  uwide x = MAGNITUDE(a), y = MAGNITUDE(b);
  uwide largest = ((uwide)-1 >> 1) + ((a < 0) != (b < 0));
  uwide low = (uwide)(word)x * (word)y;
  uwide middle = (uwide)HIGH(x) * (word)y + (uwide)HIGH(y) * (word)x + HIGH(low);
  *overflow = (HIGH(x) && HIGH(y)) || HIGH(middle) || JOIN(middle, low) > largest;
  return (uwide)a * (uwide)b;
}
