/* The six comparisons, as values and as conditions (C11 6.5.8, 6.5.9). */
#include "../support/iso.h"

/* One bit for each comparison. */
#define AS_VALUES(a, b) \
  ((a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a >= b) << 4 | (a > b) << 5)
#define AS_CONDITIONS(a, b) \
  ((a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a == b ? 4 : 0) + (a != b ? 8 : 0) + (a >= b ? 16 : 0) + \
   (a > b ? 32 : 0))
#define GIVE(a, b, bits) (AS_VALUES(a, b) == bits && AS_CONDITIONS(a, b) == bits)

static volatile int ints[] = {INT_MIN, -1, 0, 1, INT_MAX};
static volatile unsigned unsigneds[] = {0, 1, INT_MAX, INT_MAX + 1u, UINT_MAX};
static volatile long long wides[] = {LLONG_MIN, -1, 0x80000000, 0x100000000, LLONG_MAX};
static volatile unsigned long long unsigned_wides[] = {0, UINT_MAX, 1ULL << 32, 1ULL << 63, -1ULL};

int test_main(void) {
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 5; j++) {
      int expected = i == j ? 2 + 4 + 16 : i < j ? 1 + 2 + 8 : 8 + 16 + 32;
      /* ints, also where their difference overflows */
      KIT_CHECK(1, GIVE(ints[i], ints[j], expected));
      /* unsigned ints, across the top bit */
      KIT_CHECK(2, GIVE(unsigneds[i], unsigneds[j], expected));
      /* long longs, whose low words mislead */
      KIT_CHECK(3, GIVE(wides[i], wides[j], expected));
      /* unsigned long longs */
      KIT_CHECK(4, GIVE(unsigned_wides[i], unsigned_wides[j], expected));
    }
  return KIT_PASS;
}
