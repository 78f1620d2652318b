// Static objects with no initialiser start at zero (C11 6.7.9). They take no room in the file, so
// somebody has to clear them, from the middle of the page where the initialised data ends.
// kit[avr]: skip needs more memory than the chip has
#include <kit/check.h>

volatile char last_initialised[3] = {1, 2, 3};
volatile char small;
volatile unsigned char large[3 * 65536 + 1];
void *volatile pointer;
volatile double number;
volatile struct {
  int first, rest[50];
} partly = {.first = 7};

int test_main(void) {
  static volatile long long local;

  // Scalars, which some ABIs keep in a section of their own.
  KIT_CHECK(1, small == 0 && local == 0);
  KIT_CHECK(2, pointer == 0);
  KIT_CHECK_EQ(3, number, 0.0);

  // Every byte of an array of many pages.
  unsigned bits = 0;
  for (unsigned i = 0; i < sizeof large; i++) bits |= large[i];
  KIT_CHECK_EQ(4, bits, 0);

  // The members that an initialiser leaves out.
  for (int i = 0; i < 50; i++) KIT_CHECK_EQ(5, partly.rest[i], 0);

  // The clearing did not reach into the initialised data.
  KIT_CHECK(6, last_initialised[2] == 3 && partly.first == 7);
  return KIT_PASS;
}
