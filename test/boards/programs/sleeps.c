#include "chain.h"

static volatile int ready;
static int leaf(void) { while (!ready) __asm__ volatile("wfi"); return 40; } /* HERE */
