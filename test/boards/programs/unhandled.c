#include "chain.h"

#ifdef __riscv
#define CALL_SYSTEM "ecall"
#else
#define CALL_SYSTEM "svc #0"
#endif
static int leaf(void) { __asm__ volatile(CALL_SYSTEM "\nnop"); return 40; } /* HERE */
