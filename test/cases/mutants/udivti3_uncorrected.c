/* Estimates the quotient from the top 64 bits of the divisor, and never corrects the estimate. */
typedef unsigned __int128 u128;

u128 __udivti3(u128 dividend, u128 divisor) {
  while (divisor >> 64) dividend >>= 1, divisor >>= 1;
  u128 quotient = 0;
  for (int bit = 127; bit >= 0; bit--)
    if (dividend >> bit >= divisor) {
      dividend -= divisor << bit;
      quotient |= (u128)1 << bit;
    }
  return quotient;
}
