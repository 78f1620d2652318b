#include "chain.h"

static const int constant = 1;
static volatile int *volatile alias = (int *)&constant;
static int leaf(void) { return *alias = 40; } /* HERE */
