// kit: timeout 0.5s
#include "common.h"

FRAME static void await_flag(void) { while (sink == 0) {} }
FRAME static void prepare(void) { await_flag(); STAY(); }
int test_main(void) { prepare(); return 42; }
