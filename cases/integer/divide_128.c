/* 128-bit division: __udivti3, __umodti3, __divti3 and __modti3. */
// kit[!int128]: skip the target has no __int128
#include "../support/long_division.h"

/* Halves like these make an estimated quotient digit too large, so that it must be corrected. */
static const u64 halves[] = {0, 1, 0xffffffff, INT64_MAX, 0x8000000000000000, UINT64_MAX};

static void divide(udword dividend, udword divisor) {
  if (divisor == 0) return;
  struct division expected = long_division(dividend, divisor);
  /* the unsigned quotient agrees with long division */
  KIT_CHECK_EQ(1, OPAQUE(dividend) / divisor, expected.quotient);
  /* so does the remainder */
  KIT_CHECK_EQ(2, OPAQUE(dividend) % divisor, expected.remainder);

  sdword a = dividend, b = divisor, q = expected.quotient, r = expected.remainder;
  if (a < 0 || b < 0) return;
  /* a signed quotient is truncated toward zero */
  KIT_CHECK(3, OPAQUE(-a) / b == -q && a / OPAQUE(-b) == -q && OPAQUE(-a) / OPAQUE(-b) == q);
  /* a signed remainder has the sign of the dividend */
  KIT_CHECK(4, OPAQUE(-a) % b == -r && a % OPAQUE(-b) == r && OPAQUE(-a) % OPAQUE(-b) == -r);
}

static udword edge(int i) { return DWORD(halves[i / COUNT(halves)], halves[i % COUNT(halves)]); }

int test_main(void) {
  int edges = COUNT(halves) * COUNT(halves);
  for (int i = 0; i < edges; i++)
    for (int j = 0; j < edges; j++) divide(edge(i), OPAQUE(edge(j)));
  for (int i = 0; i < 300; i++) {
    udword dividend = random_dword();
    divide(dividend, random_dword());
  }
  sdword lowest = (udword)1 << 127;
  /* the most negative dividend, whose magnitude does not fit */
  KIT_CHECK_EQ(5, OPAQUE(lowest) / OPAQUE(-2), (sdword)1 << 126);
  return KIT_PASS;
}
