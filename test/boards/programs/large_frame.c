#include "chain.h"

static volatile int zero;
static int leaf(void) { volatile char bytes[1500000]; return bytes[zero] = 40; } /* HERE */
