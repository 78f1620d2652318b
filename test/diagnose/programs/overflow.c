#include "common.h"

FRAME static void descend(void) { volatile char pad[100]; pad[0] = 0; if (sink == 0) descend(); sink = pad[0]; }
int test_main(void) { descend(); return 42; }
