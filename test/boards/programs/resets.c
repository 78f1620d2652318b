#include "chain.h"

static volatile int ready;
static int leaf(void) {
#ifdef __riscv
  /* virt's test device, asked to end qemu with the status 42. */
  *(volatile unsigned *)0x100000 = 42 << 16 | 0x3333;
#else
  *(volatile unsigned *)0xe000ed0c = 0x05fa0004;
#endif
  while (!ready) continue;
  return 40;
}
