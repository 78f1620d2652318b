// kit: cflags -O1 -fomit-frame-pointer
#include "common.h"

FRAME static void poke(volatile char *bytes) { bytes[0] = 1; FAULT(); }
FRAME static void roomy(void) { volatile char bytes[100000]; poke(bytes); STAY(); }
int test_main(void) { roomy(); return 42; }
