#include "chain.h"

static int (*volatile nothing)(void);
static int leaf(void) { return nothing() + 40; } /* HERE */
