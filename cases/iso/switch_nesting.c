/* A label belongs to the innermost switch, however deep inside other statements (C11 6.8.4.2). */
#include "../support/iso.h"

static int nested(int outer, int inner) {
  switch (outer) {
  case 1:
    switch (inner) {
    case 1: return 11;
    case 2: break;
    default: return 19;
    }
    return 12;
  case 2: return 20;
  }
  return 0;
}

/* Enters an unrolled loop in the middle. */
static long long unrolled(int count) {
  switch (count % 3)
    while (count > 0) {
    case 0: step(3, count--);
    case 2: step(2, count--);
    case 1: step(1, count--);
    }
  return steps();
}

int test_main(void) {
  /* each switch has its own labels */
  KIT_CHECK(1, nested(hide(1), 1) == 11 && nested(hide(2), 1) == 20);
  /* an inner break stays in the outer switch */
  KIT_CHECK_EQ(2, nested(hide(1), hide(2)), 12);
  /* an inner default is not the outer one's */
  KIT_CHECK_EQ(3, nested(hide(3), 0), 0);
  /* labels inside a loop */
  KIT_CHECK(4, unrolled(hide(5)) == 21321 && unrolled(hide(3)) == 321);
  return KIT_PASS;
}
