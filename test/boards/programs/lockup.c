#include "chain.h"

static volatile int traps = 1;
void HardFault_Handler(void) { __builtin_trap(); } /* HERE */
static int leaf(void) { if (traps) __builtin_trap(); return 40; }
