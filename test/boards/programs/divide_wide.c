#include "chain.h"

static volatile long long one = 1, zero;
static int leaf(void) { return (int)(one / zero) + 40; } /* HERE */
