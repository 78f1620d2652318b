/* The first word of a dynamic object points to its functions, in order of declaration. */
#include "../support/objects.h"

struct Base {
  int value = 5;
  virtual int first() { return value + 10; }
  virtual int second() { return value + 20; }
};
struct Derived : Base {
  virtual int third() { return value + 300; }
  int first() override { return value + 100; }
};

/* A member function takes `this` as a plain function takes its first argument. */
__attribute__((no_sanitize("undefined"))) static int call_entry(Base *object, int index) {
  return reinterpret_cast<int (*)(Base *)>(table_entry(object, index))(object);
}

int test_main(void) {
  Base base;
  Derived derived;
  /* the pointer comes before the members */
  KIT_CHECK_EQ(1, distance(&base, &base.value), WORD);
  /* a derived class shares it */
  KIT_CHECK_EQ(2, sizeof derived, sizeof base);
  /* entries are in order */
  KIT_CHECK(3, call_entry(&base, 0) == 15 && call_entry(&base, 1) == 25);
  /* an override takes the place of the base's function */
  KIT_CHECK_EQ(4, call_entry(&derived, 0), 105);
  /* a new one follows */
  KIT_CHECK(5, call_entry(&derived, 1) == 25 && call_entry(&derived, 2) == 305);
  /* the offset to the whole object lies before them */
  KIT_CHECK_EQ(6, table_entry(&derived, -2), 0);
  return KIT_PASS;
}
