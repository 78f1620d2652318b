#include "chain.h"

static volatile char bytes[8];
static volatile int at = 4 << 20;
static int leaf(void) { return bytes[at] = 40; } /* HERE */
