/* Signed 64-bit division truncates toward zero (C17 6.5.5): __divdi3, __moddi3, __aeabi_ldivmod. */
#include "../support/long_division.h"

static s64 quotient(s64 dividend, s64 divisor) { return OPAQUE(dividend) / OPAQUE(divisor); }

static s64 rest(s64 dividend, s64 divisor) { return OPAQUE(dividend) % OPAQUE(divisor); }

int test_main(void) {
  for (int i = 0; i < 300; i++) {
    s64 a = random_length64() >> 1, b = random_length64() >> 1 | 1;
    struct division expected = long_division(a, b);
    s64 q = expected.quotient, r = expected.remainder;
    /* like signs give a positive quotient */
    KIT_CHECK(1, quotient(a, b) == q && quotient(-a, -b) == q);
    /* unlike signs give the same magnitude, not the floor */
    KIT_CHECK(2, quotient(-a, b) == -q && quotient(a, -b) == -q);
    /* a positive dividend leaves a positive remainder */
    KIT_CHECK(3, rest(a, b) == r && rest(a, -b) == r);
    /* a negative one leaves a negative remainder */
    KIT_CHECK(4, rest(-a, b) == -r && rest(-a, -b) == -r);
  }
  /* the most negative dividend, whose magnitude does not fit */
  KIT_CHECK_EQ(5, quotient(INT64_MIN, 10), -922337203685477580);
  /* and its remainder */
  KIT_CHECK_EQ(6, rest(INT64_MIN, 10), -8);
  /* the most negative divisor */
  KIT_CHECK(7, quotient(INT64_MIN, INT64_MIN) == 1 && quotient(INT64_MAX, INT64_MIN) == 0);
  /* operands that fit 32 bits can have a quotient that does not */
  KIT_CHECK_EQ(8, quotient(INT32_MIN, -1), 0x80000000LL);
  return KIT_PASS;
}
