/* A switch jumps to one label, and runs on from there (C11 6.8.4.2). */
#include "../support/iso.h"

static long long path(int value) {
  switch (hide(value)) {
  case 3: step(1, 0);
  default: step(2, 0);
  case -1:
  case 0: step(3, 0); break;
  case 'x': step(4, 0);
  }
  return steps();
}

int test_main(void) {
  /* control falls through labels, the default among them */
  KIT_CHECK_EQ(1, path(3), 123);
  /* the default need not be last */
  KIT_CHECK_EQ(2, path(7), 23);
  /* and does not hide the labels after it */
  KIT_CHECK_EQ(3, path('x'), 4);
  /* two labels can share a statement */
  KIT_CHECK(4, path(-1) == 3 && path(0) == 3);
  switch (step(1, 9)) {
  case 1: step(2, 0);
  case 2: step(3, 0);
  }
  /* the value is computed once, and with no match nothing runs */
  KIT_CHECK_EQ(5, steps(), 1);
  return KIT_PASS;
}
