#include "chain.h"

static int words[2];
static volatile int *volatile odd = (int *)((char *)words + 1);
static int leaf(void) { return *odd + 40; } /* HERE */
