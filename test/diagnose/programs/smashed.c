#include "common.h"

FRAME static void flood(volatile char *from) { for (int at = 0; at < 400; at++) from[at] = 0x41; FAULT(); }
FRAME static void victim(void) { volatile char small[8]; flood(small); STAY(); }
int test_main(void) { volatile char room[1000]; room[0] = 0; victim(); return 42 + room[0]; }
