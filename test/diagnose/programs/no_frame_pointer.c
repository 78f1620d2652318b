// kit: cflags -O2 -fomit-frame-pointer
#include "common.h"

FRAME static void poke(void) { FAULT(); }
FRAME static void padded(int at) { volatile char pad[200]; pad[at] = 1; poke(); sink = pad[at]; }
int test_main(void) { padded(sink); return 42; }
