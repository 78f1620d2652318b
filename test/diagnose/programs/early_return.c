// kit: cflags -O2 -fomit-frame-pointer
#include "common.h"

/* The fault is on a path that makes no frame, laid out after one that does. */
FRAME static void work(void) { STAY(); }
FRAME static void choose(int busy) {
  if (__builtin_expect(busy, 1)) { work(); work(); STAY(); return; }
  FAULT();
}
int test_main(void) { choose(sink); return 42; }
