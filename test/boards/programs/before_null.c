#include "chain.h"

static volatile int *volatile nowhere;
static int leaf(void) { return (nowhere[-4] & 0) + 40; } /* HERE */
