/* clang calls these for __builtin_mul_overflow, and libgcc does not have them. */
WEAK long __mulosi4(long a, long b, int *overflow) {
  long long product = (long long)a * b;
  *overflow = product != (long)product;
  return product;
}

WEAK long long __mulodi4(long long a, long long b, int *overflow) {
  u64 x = a < 0 ? -(u64)a : (u64)a, y = b < 0 ? -(u64)b : (u64)b;
  *overflow = y != 0 && x > ((-1ull >> 1) + ((a < 0) != (b < 0))) / y;
  return (u64)a * (u64)b;
}
