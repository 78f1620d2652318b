/* A pointer to a second base is not the address of the object, so casts and calls adjust it. */
#include "../support/objects.h"

struct Plain {
  sword plain = 1;
};
struct Left {
  sword left = 2;
  virtual sword of_left() { return left; }
};
struct Right {
  sword right = 3;
  virtual sword sum(sword a, double b, sword c) { return a + b + c; }
};
struct Both : Plain, Left, Right {
  sword own = 4000;
  sword sum(sword a, double b, sword c) override { return own + a + b + c; }
};

int test_main(void) {
  Both both;
  /* the first dynamic base comes first */
  KIT_CHECK_EQ(1, offset_of_base<Left>(both), 0);
  /* the others follow in order */
  KIT_CHECK_EQ(2, offset_of_base<Plain>(both), 2 * WORD);
  /* each dynamic one with a table of its own */
  KIT_CHECK_EQ(3, offset_of_base<Right>(both), 3 * WORD);
  Right *right = OPAQUE(static_cast<Right *>(&both));
  /* that table leads back to the whole object */
  KIT_CHECK_EQ(4, table_entry(right, -2), -3 * WORD);
  /* a thunk adjusts `this`, and leaves the arguments */
  KIT_CHECK_EQ(5, right->sum(300, 20, 1), 4321);
  /* a cast to the derived class subtracts */
  KIT_CHECK_EQ(6, static_cast<Both *>(right), &both);
  /* a null pointer stays null */
  KIT_CHECK_EQ(7, static_cast<Right *>(OPAQUE((Both *)nullptr)), nullptr);
  return KIT_PASS;
}
