#include <kit/check.h>

static volatile int initialized = 7;

int test_main(void) {
  /* the code lies in the chip's flash */
  KIT_CHECK_EQ(1, (unsigned long)test_main >> 24, 0x08);
  /* the start-up code has copied the variables */
  KIT_CHECK_EQ(2, initialized, 7);
  return KIT_PASS;
}
