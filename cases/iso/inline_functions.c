/* An inline definition gives no external one, unless a declaration says extern (C11 6.7.4). */
// kit: sources inline_functions.peer.c
#include "../support/iso.h"

/* The other unit has the external definition, so one here would clash with it. */
inline int squared(int n) { return n * n; }

static inline int counted(void) {
  static int count;
  return ++count;
}

static inline int changed(int n) { return n += 5; }

int peer_counted(void);

int test_main(void) {
  /* either definition may serve a call */
  KIT_CHECK_EQ(1, squared(hide(9)), 81);
  /* every expansion shares the function's statics */
  KIT_CHECK(2, counted() == 1 && counted() == 2);
  /* but another unit's static function has its own */
  KIT_CHECK_EQ(3, peer_counted(), 1);
  int n = hide(1);
  /* an argument is still a copy */
  KIT_CHECK(4, changed(n) == 6 && n == 1);
  /* and is evaluated once */
  KIT_CHECK(5, squared(step(1, 3)) == 9 && steps() == 1);
  return KIT_PASS;
}
