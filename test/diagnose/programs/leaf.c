#include "common.h"

FRAME static void poke(void) { FAULT(); }
FRAME static void relay(void) { poke(); STAY(); }
int test_main(void) { relay(); return 42; }
