// `max` bounds what is stored, for every value up to and past the depth.
// kit[avr]: skip AVR has no __kit_backtrace
#include <kit/backtrace.h>
#include <kit/check.h>

#define NOINLINE __attribute__((noinline))
enum { ROOM = 16 };

static char untouched;
static void *traces[ROOM][ROOM], *spare[ROOM];
static int counts[ROOM];
static volatile int rounds = ROOM;

NOINLINE static void capture(void) {
  for (int max = 0; max < rounds; max++) counts[max] = __kit_backtrace(traces[max], max, 0);
}

NOINLINE static void second(void) { capture(); }
NOINLINE static void first(void) { second(); }

int test_main(void) {
  for (int max = 0; max < ROOM; max++)
    for (int i = 0; i < ROOM; i++) traces[max][i] = &untouched;
  first();
  int depth = counts[ROOM - 1];

  // The whole trace holds capture, second, first and test_main.
  KIT_CHECK_GE(1, depth, 4);

  for (int max = 0; max < ROOM; max++) {
    // The count is the smaller of `max` and the depth.
    KIT_CHECK_EQ(2, counts[max], max < depth ? max : depth);

    // The innermost addresses are the ones kept.
    for (int i = 1; i < counts[max]; i++) KIT_CHECK_EQ(3, traces[max][i], traces[ROOM - 1][i]);

    // Nothing is written after them, not even a null to end the list.
    for (int i = counts[max]; i < ROOM; i++) KIT_CHECK_EQ(4, traces[max][i], &untouched);
  }

  // A negative `max` is no room, not a huge one.
  KIT_CHECK_EQ(5, __kit_backtrace(spare, -1, 0), 0);
  KIT_CHECK(6, spare[0] == 0);
  return KIT_PASS;
}
