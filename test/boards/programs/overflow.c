#include "chain.h"

static volatile int goes_on = 1;
static NOINLINE int descend(void) { return goes_on ? descend() ^ goes_on : 0; } /* HERE */
static int leaf(void) { return descend() + 40; }
