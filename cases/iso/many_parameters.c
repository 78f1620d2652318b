/* Arguments arrive in order when there are more of them than registers (C11 6.5.2.2). */
// kit[avr]: skip needs a 64-bit double
#include "../support/iso.h"

static long long integers(char a, short b, int c, long d, long long e, unsigned char f, int g,
                          long long h, short i, signed char j) {
  long long values[] = {a, b, c, d, e, f, g, h, i, j}, digits = 0;
  for (int n = 0; n < COUNT(values); n++) digits = digits * 10 + values[n];
  return digits;
}

static double reals(double a, float b, double c, double d, float e, double f, double g, double h,
                    float i, double j) {
  double values[] = {a, b, c, d, e, f, g, h, i, j}, digits = 0;
  for (int n = 0; n < COUNT(values); n++) digits = digits * 10 + values[n];
  return digits;
}

static double mixed(int a, double b, const char *c, float d, long long e, double f) {
  return ((((a * 10 + b) * 10 + (*c - '0')) * 10 + d) * 10 + e) * 10 + f;
}

int test_main(void) {
  long long (*volatile call)(char, short, int, long, long long, unsigned char, int, long long,
                             short, signed char) = integers;
  /* ten integers */
  KIT_CHECK_EQ(1, call(1, 2, 3, 4, 5, 6, 7, 8, 9, 1), 1234567891);
  /* narrow ones keep their sign in memory */
  KIT_CHECK_EQ(2, call(0, 0, 0, 0, 0, 0, 0, 0, -2, -3), -23);
  /* ten floating values */
  KIT_CHECK_EQ(3, reals(hide(1), 2, 3, 4, 5, 6, 7, 8, hide(9), 1), 1234567891);
  /* the two kinds in turn */
  KIT_CHECK_EQ(4, mixed(hide(1), 2, "3", 4, 5, hide(6)), 123456);
  return KIT_PASS;
}
