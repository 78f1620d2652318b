#include "chain.h"

#include <kit/exit.h>

static volatile int aborts = 1;
static int leaf(void) { if (aborts) kit_abort(); return 40; } /* HERE */
