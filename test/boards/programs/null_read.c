#include "chain.h"

static volatile struct { char before[600]; int member; } *volatile nowhere;
static int leaf(void) { return (nowhere->member & 0) + 40; } /* HERE */
