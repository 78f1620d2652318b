#include "chain.h"

#ifdef __riscv
static volatile int *volatile hole = (int *)0xd0000000;
#else
static volatile int *volatile hole = (int *)0x70000000;
#endif
static int leaf(void) { return *hole + 40; } /* HERE */
