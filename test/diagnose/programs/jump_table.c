// kit: cflags -O2 -fomit-frame-pointer
#include "common.h"

FRAME static void poke(void) { FAULT(); }
FRAME static void other(int value) { sink = value; }
FRAME static void select_one(int which) {
  other(0);
  switch (which) {
  case 0: other(3); STAY(); break;
  case 1: sink = 9; other(1); break;
  case 2: other(4); other(5); break;
  case 3: poke(); break;
  case 4: sink = 7; break;
  case 5: sink = sink * 3; break;
  }
  STAY();
}
int test_main(void) { select_one(sink + 3); return 42; }
