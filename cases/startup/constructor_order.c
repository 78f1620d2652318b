// Constructors run once each before the case: those in .preinit_array, then by rising priority
// across all units, then those with no priority.
// kit: sources constructor_order_other.c
#include <kit/check.h>

static char events[16];
static volatile int event_count;

void note(char event) { events[event_count++] = event; }

// Defined out of order on purpose. The other unit notes c and e.
__attribute__((constructor)) static void plain(void) { note('g'); }
__attribute__((constructor(60000))) static void late(void) { note('f'); }
__attribute__((constructor(101))) static void first(void) { note('b'); }
__attribute__((constructor(1000))) static void middle(void) { note('d'); }

static void before_all(void) { note('a'); }
__attribute__((used, section(".preinit_array"))) static void (*preinit)(void) = before_all;

int test_main(void) {
  // All seven ran, once each.
  KIT_CHECK_EQ(1, event_count, 7);

  // Priorities are compared as numbers: as text, 1000 would come before 101 and 200.
  KIT_CHECK_STR(2, events, "abcdefg");
  return KIT_PASS;
}
