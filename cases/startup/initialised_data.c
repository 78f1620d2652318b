// Static objects hold their initial values before any code runs (C11 5.1.2), and can be written.
// kit[avr]: skip needs more memory than the chip has
#include <kit/check.h>

volatile signed char tiny = -128;
volatile unsigned short half = 0xfedc;
volatile int whole = -2000000000;
volatile unsigned long long wide = 0x0123456789abcdefULL;
volatile float single = -0.15625f;
volatile double twice = 0x1.fffffffffffffp1023;
char text[] = "start\0up";
volatile int pages[5000] = {[0] = 1, [1023] = 2, [1024] = 3, [4999] = 4};

int test_main(void) {
  // Integers of each width.
  KIT_CHECK_EQ(1, tiny, -128);
  KIT_CHECK_EQ(2, half, 0xfedc);
  KIT_CHECK_EQ(3, whole, -2000000000);
  KIT_CHECK_EQ(4, wide, 0x0123456789abcdefULL);

  // Floating-point numbers.
  KIT_CHECK_EQ(5, single, -5.0 / 32);
  KIT_CHECK_EQ(6, twice, __DBL_MAX__);

  // A string, beyond a null character in it.
  KIT_CHECK_MEM(7, text, "start\0up", 9);

  // An array of several pages, to its last element.
  KIT_CHECK(8, pages[0] == 1 && pages[1023] == 2 && pages[1024] == 3 && pages[4999] == 4);

  // An array that a literal initialised is a copy: writing it leaves the literal alone.
  text[0] = 'S';
  KIT_CHECK_STR(9, text, "Start");
  KIT_CHECK_EQ(10, *(const volatile char *)"start\0up", 's');
  return KIT_PASS;
}
