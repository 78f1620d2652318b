// Destructors run after the case returns, in the reverse of the constructors' order: those with no
// priority first, then by falling priority.
#include <kit/check.h>
#include <kit/io.h>

static char events[8];
static volatile int event_count;

static void note(char event) { events[event_count++] = event; }

__attribute__((destructor(200))) static void low(void) { note('d'); }
__attribute__((destructor)) static void plain(void) { note('b'); }
__attribute__((destructor(1000))) static void high(void) { note('c'); }

__attribute__((destructor(101))) static void last(void) {
  // The case and the other three came first, once each.
  KIT_CHECK_STR(1, events, "abcd");
  // The expected output shows that this one ran too.
  kit_print("destroyed\n");
}

int test_main(void) {
  note('a');
  return KIT_PASS;
}
