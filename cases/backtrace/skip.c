// `skip` drops that many of the innermost addresses, for every value up to and past the depth.
// kit[avr]: skip AVR has no __kit_backtrace
#include <kit/backtrace.h>
#include <kit/check.h>

#define NOINLINE __attribute__((noinline))
enum { ROOM = 16 };

static void *traces[ROOM][ROOM];
static int counts[ROOM];
static volatile int rounds = ROOM, limited_count, largest_count;
static void *limited[2];

NOINLINE static void capture(void) {
  for (int skip = 0; skip < rounds; skip++) counts[skip] = __kit_backtrace(traces[skip], ROOM, skip);
  limited_count = __kit_backtrace(limited, 2, 2);
  largest_count = __kit_backtrace(traces[ROOM - 1], ROOM, __INT_MAX__);
}

NOINLINE static void third(void) { capture(); }
NOINLINE static void second(void) { third(); }
NOINLINE static void first(void) { second(); }

int test_main(void) {
  first();
  int depth = counts[0];

  // The whole trace holds capture, third, second, first and test_main.
  KIT_CHECK_GE(1, depth, 5);

  for (int skip = 1; skip < ROOM; skip++) {
    // The count falls by one for each, and stays at zero once nothing is left.
    KIT_CHECK_EQ(2, counts[skip], skip < depth ? depth - skip : 0);

    // What is left is the outer part of the whole trace.
    for (int i = 0; i < counts[skip]; i++) KIT_CHECK_EQ(3, traces[skip][i], traces[0][skip + i]);
  }

  // Skipped addresses do not count against `max`.
  KIT_CHECK_EQ(4, limited_count, 2);
  KIT_CHECK_MEM(5, limited, &traces[0][2], sizeof limited);

  // The largest skip does not wrap round.
  KIT_CHECK_EQ(6, largest_count, 0);
  return KIT_PASS;
}
