#include "common.h"

static void pong(int left);
FRAME static void ping(int left) { if (left == 0) FAULT(); else pong(left - 1); STAY(); }
FRAME static void pong(int left) { ping(left); STAY(); }
int test_main(void) { ping(sink + 2); return 42; }
