/* A Cortex-M0 cannot divide, and has no long product or shift. Arm's run-time ABI has routines for those. */
// kit[!cortex-m0]: skip other processors have instructions for these
#include "../support/basics.h"

/* These two give the quotient in r0 and the remainder in r1. */
u64 __aeabi_uidivmod(u32, u32);
u64 __aeabi_idivmod(s32, s32);
u64 __aeabi_lmul(u64, u64), __aeabi_llsl(u64, int), __aeabi_llsr(u64, int);
s64 __aeabi_lasr(s64, int);

/* By doubling and adding, which needs no routine. */
static u64 product_of(u64 a, u64 b) {
  u64 sum = 0;
  for (; b; b >>= 1, a += a) sum = OPAQUE(b & 1 ? sum + a : sum);
  return sum;
}

int test_main(void) {
  for (int round = 0; round < 200; round++) {
    u32 dividend = random64(), divisor = (u32)random64() >> round % 32 | 1;
    u64 both = OPAQUE(&__aeabi_uidivmod)(dividend, divisor);
    u32 quotient = both, remainder = both >> 32;
    /* the two results make up the dividend, also where the divisor has its top bit set */
    KIT_CHECK(1, remainder < divisor && product_of(quotient, divisor) + remainder == dividend);
    u64 a = random64(), b = random64();
    /* a product has the carry out of its low word */
    KIT_CHECK_EQ(2, OPAQUE(&__aeabi_lmul)(a, b), product_of(a, b));
  }
  u64 both = OPAQUE(&__aeabi_idivmod)(-7, 2);
  /* a signed quotient is truncated, and the remainder has the sign of the dividend */
  KIT_CHECK(3, (s32)both == -3 && (s32)(both >> 32) == -1);

  u64 left = 0x8000000180000001, right = left;
  s64 with_sign = left;
  for (int count = 0; count < 64; count++) {
    /* each shift is that many shifts by one, on both sides of 32 */
    KIT_CHECK_EQ(4, OPAQUE(&__aeabi_llsl)(0x8000000180000001, count), left);
    /* to the right, with zeros */
    KIT_CHECK_EQ(5, OPAQUE(&__aeabi_llsr)(0x8000000180000001, count), right);
    /* and with the sign */
    KIT_CHECK_EQ(6, OPAQUE(&__aeabi_lasr)(0x8000000180000001, count), with_sign);
    left = OPAQUE(left) << 1, right = OPAQUE(right) >> 1, with_sign = OPAQUE(with_sign) >> 1;
  }
  return KIT_PASS;
}
