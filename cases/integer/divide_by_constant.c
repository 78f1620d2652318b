/* A constant divisor becomes a multiplication and shifts, which must agree with real division. */
// kit[avr]: timeout 60s
#include "../support/basics.h"

#define AGREES(x, divisor) \
  ((x) / (divisor) == (x) / OPAQUE(divisor) && (x) % (divisor) == (x) % OPAQUE(divisor))

static NOINLINE void divide(u64 value) {
  u32 small = value;
  s32 signed_small = value;
  s64 signed_value = value;
  /* unsigned 32-bit; 7 needs a 33-bit multiplier and 14 a shift first */
  KIT_CHECK(1, AGREES(small, 3u) && AGREES(small, 7u) && AGREES(small, 14u));
  /* a divisor with its top bit set */
  KIT_CHECK(2, AGREES(small, 0x80000001u));
  /* signed 32-bit, where a negative quotient needs a correction */
  KIT_CHECK(3, AGREES(signed_small, 7) && AGREES(signed_small, -3));
  /* a signed power of two is not a plain shift */
  KIT_CHECK(4, AGREES(signed_small, 8) && AGREES(signed_small, -2) && AGREES(signed_value, 4096));
  /* unsigned 64-bit */
  KIT_CHECK(5, AGREES(value, 7u) && AGREES(value, 10u) && AGREES(value, 1000000007u));
  /* signed 64-bit */
  KIT_CHECK(6, AGREES(signed_value, 15) && AGREES(signed_value, -1000));
  /* a test of divisibility, which has a transformation of its own */
  KIT_CHECK_EQ(7, signed_small % 6 == 0, signed_small % OPAQUE(6) == 0);
}

int test_main(void) {
  static const u64 centres[] = {0, 0x80000000, 0x100000000, 0x8000000000000000};
  for (int i = 0; i < COUNT(centres); i++)
    for (int step = -16; step <= 16; step++) divide(OPAQUE(centres[i] + step));
  for (int i = 0; i < 500; i++) divide(random64());
  return KIT_PASS;
}
