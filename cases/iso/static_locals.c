/* A static object in a block is initialized once, and outlives each call (C11 6.2.4). */
#include "../support/iso.h"

static int next_ticket(void) {
  static int count = 100;
  return count++;
}

static int *other_count(int which) {
  if (which) {
    static int count;
    return &count;
  }
  static int count = 7;
  return &count;
}

static int deepest(int depth) {
  static int reached;
  reached = depth;
  if (depth < hide(3)) deepest(depth + 1);
  return reached;
}

int test_main(void) {
  /* the value is kept */
  KIT_CHECK(1, next_ticket() == 100 && next_ticket() == 101);
  /* equal names stay apart */
  KIT_CHECK(2, *other_count(hide(1)) == 0 && *other_count(hide(0)) == 7);
  *other_count(1) = 5;
  /* its address stays valid */
  KIT_CHECK(3, *other_count(hide(1)) == 5 && next_ticket() == 102);
  /* recursive calls share it */
  KIT_CHECK_EQ(4, deepest(0), 3);
  return KIT_PASS;
}
