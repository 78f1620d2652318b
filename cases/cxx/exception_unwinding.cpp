/* An exception destroys what was built, and only that, on its way to a handler. */
// kit: hosted
#include "../support/objects.h"

static NOINLINE char fail() { throw 7; }

static NOINLINE void inner() {
  Noisy b('B');
  { Noisy gone('G'); }
  Noisy never(fail());
}

static NOINLINE void outer() {
  Noisy a('A');
  inner();
}

struct Partial : Noisy {
  Noisy built{'M'}, failing{fail()};
  Partial() : Noisy('P') {}
  ~Partial() { note('?'); }
};

struct Element : Noisy {
  static char next;
  Element() : Noisy(next == 'Z' ? fail() : next++) {}
};
char Element::next = 'X';

template <class Action> static const char *events_of(Action action) {
  try {
    action();
  } catch (int) {
    note('!');
  }
  return events();
}

static int attempts;
static NOINLINE void initialize() { static char value = ++attempts < 2 ? fail() : 0; note('0' + value); }

int main() {
  /* frames are left from the innermost */
  KIT_CHECK_STR(1, events_of(outer), "ABGgba!");
  /* a constructor undoes the parts it built */
  KIT_CHECK_STR(2, events_of([] { Partial partial; }), "PMmp!");
  /* and an array its elements */
  KIT_CHECK_STR(3, events_of([] { Element elements[4]; }), "XYyx!");
  /* a static whose initializer throws is not initialized */
  KIT_CHECK_STR(4, events_of(initialize), "!");
  /* and is tried again */
  KIT_CHECK(5, *events_of(initialize) == '0' && attempts == 2);
}
