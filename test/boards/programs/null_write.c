#include "chain.h"

static int *volatile nowhere;
static int leaf(void) { return *nowhere = 40; } /* HERE */
