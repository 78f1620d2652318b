/* long long has at least 64 bits, however wide the registers are (C11 5.2.4.2.1). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  long long factorial = 1;
  for (int i = 2; i <= hide(20); i++) factorial *= i;
  /* 20! needs 62 bits */
  KIT_CHECK_EQ(1, factorial, 2432902008176640000);
  for (int i = hide(20); i > 3; i--) factorial /= i;
  /* division undoes it */
  KIT_CHECK_EQ(2, factorial, 6);
  unsigned long long older = 0, newer = 1;
  for (int i = 1; i < hide(93); i++) newer += older, older = newer - older;
  /* the 93rd Fibonacci number needs all 64 */
  KIT_CHECK_EQ(3, newer, 12200160415121876738u);
  /* a divisor and a rest of more than 32 bits */
  KIT_CHECK_EQ(4, newer % hide_ull(10000000000), 5121876738);
  /* two negative factors */
  KIT_CHECK_EQ(5, hide_ll(-0x100000001) * hide(-3), 0x300000003);
  /* a product of two widened ints */
  KIT_CHECK_EQ(6, (long long)hide(INT_MIN) * hide(INT_MIN), 1LL << 62);
  return KIT_PASS;
}
