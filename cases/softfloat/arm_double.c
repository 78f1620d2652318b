/* The routines that do Arm's double arithmetic without a floating-point unit, called by name. */
// kit[!arm+!thumb]: skip needs 32-bit Arm
#include "../support/floats.h"

/* They take their operands in general registers under every calling convention. */
u64 __aeabi_dadd(u64, u64), __aeabi_dsub(u64, u64), __aeabi_dmul(u64, u64), __aeabi_ddiv(u64, u64);
int __aeabi_dcmplt(u64, u64), __aeabi_dcmpeq(u64, u64);
u32 __aeabi_d2f(u64);

/* Exponents lie close together, near one or near the subnormal range. */
static u64 random_double(int exponent) {
  u64 bits = random64();
  return (bits & 0x800fffffffffffff) | (u64)(exponent + (bits >> 52 & 63)) << 52;
}

int test_main(void) {
  for (int i = 0; i < 600; i++) {
    u64 a = random_double(i % 3 ? 990 : 0), b = random_double(i % 2 ? 990 : 0);
    double x = double_from(a), y = double_from(b);
    /* a sum agrees with the floating-point unit */
    KIT_CHECK_EQ(1, __aeabi_dadd(a, b), double_bits(x + y));
    /* so does a product */
    KIT_CHECK_EQ(2, __aeabi_dmul(a, b), double_bits(x * y));
    /* and a quotient */
    KIT_CHECK_EQ(3, __aeabi_ddiv(a, b), double_bits(x / y));
    /* cancellation */
    KIT_CHECK_EQ(4, __aeabi_dsub(a, a ^ (u32)b), double_bits(x - double_from(a ^ (u32)b)));
    /* comparisons */
    KIT_CHECK(5, __aeabi_dcmplt(a, b) == (x < y) && __aeabi_dcmpeq(a, a));
    /* narrowing */
    KIT_CHECK_EQ(6, __aeabi_d2f(a), float_bits(x));
  }
  return KIT_PASS;
}
