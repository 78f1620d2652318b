// C++ objects at namespace scope are built in order of definition, a local static on first use, and
// all are destroyed in the reverse order ([basic.start], [stmt.dcl]).
// kit: cflags -fno-exceptions -fno-rtti
#include <kit/check.h>
#include <kit/io.h>

static char events[16];
static volatile int event_count;

static void note(char event) {
  events[event_count] = event;
  event_count = event_count + 1;
}

// Notes a capital when it is built and the small letter when it is destroyed.
struct Noisy {
  char name;
  explicit Noisy(char capital) : name(capital) { note(name); }
  ~Noisy() { note(name - 'A' + 'a'); }
};

static struct Judge {
  ~Judge() {
    // Built first, so destroyed last.
    KIT_CHECK_STR(3, events, "ABCcba");
    // The expected output shows that the destructors ran.
    kit_print("destroyed\n");
  }
} judge;

static Noisy first('A'), second('B');

__attribute__((noinline)) static void use_local() { static Noisy local('C'); }

extern "C" int test_main() {
  // The local static does not exist yet.
  KIT_CHECK_STR(1, events, "AB");

  // It is built once, however often control passes it.
  use_local();
  use_local();
  KIT_CHECK_STR(2, events, "ABC");
  return KIT_PASS;
}
