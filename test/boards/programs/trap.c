#include "chain.h"

static volatile int traps = 1;
static int leaf(void) { if (traps) __builtin_trap(); return 40; } /* HERE */
