/* A class that cannot be copied as bytes is built in storage that the caller gives. */
#include "../support/objects.h"

struct Anchored {
  const Anchored *self = this;
  int value;
  explicit Anchored(int given) : value(given) {}
  Anchored(const Anchored &other) : value(other.value) { note('C'); }
};

struct Factory {
  int base = 100;
  virtual Anchored make(int a, int b) { return Anchored(base + a * 10 + b); }
};

static NOINLINE Anchored made(int value) { return Anchored(value); }
static NOINLINE Anchored passed_on(int value) { return made(value + 1); }
static NOINLINE Anchored copied(const Anchored &from) { return from; }

int test_main(void) {
  Anchored direct = passed_on(OPAQUE(4));
  /* the storage is handed down two calls */
  KIT_CHECK(1, direct.self == &direct && direct.value == 5);
  /* with no copy on the way */
  KIT_CHECK_STR(2, events(), "");
  Anchored copy = copied(direct);
  /* a copy that is needed is built there too */
  KIT_CHECK(3, copy.self == &copy && copy.value == 5);
  /* once */
  KIT_CHECK_STR(4, events(), "C");
  Factory factory;
  Anchored by_member = OPAQUE(&factory)->make(2, 3);
  /* `this` is passed beside it */
  KIT_CHECK(5, by_member.self == &by_member && by_member.value == 123);
  return KIT_PASS;
}
