#include "chain.h"

static volatile int one = 1, zero;
static int leaf(void) { return one / zero + 40; } /* HERE */
