// kit: cflags -O2 -fomit-frame-pointer
#include "common.h"

FRAME static void poke(volatile char *bytes) { bytes[0] = 1; FAULT(); }
FRAME static void grow(int size) { poke(__builtin_alloca(size)); STAY(); }
int test_main(void) { grow(sink + 3000); return 42; }
