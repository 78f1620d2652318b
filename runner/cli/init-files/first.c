// A case passes by returning KIT_PASS, which is 42. Any other value names the check that failed.
#include <kit/check.h>

int test_main(void) {
  // volatile leaves the division to the target; the compiler cannot work it out beforehand.
  volatile int dividend = -7;

  // Division rounds toward zero.
  KIT_CHECK_EQ(1, dividend / 2, -3);
  KIT_CHECK_EQ(2, dividend % 2, -1);

  return KIT_PASS;
}
