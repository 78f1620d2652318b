/* A handler may use the floating-point registers, and the interrupted code gets its own back. */
// kit[x86+qemu<10]: xfail qemu does not restore the x87 registers
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static u8 *block;
static volatile double seeds[] = {1.5, 2.5, 3.5};

/* Each product waits in a register while the last operand is loaded. */
static NOINLINE double combine(volatile double *values, volatile double *last_operand) {
  return values[0] * values[1] + (values[1] * values[2] + (values[2] * values[0] + *last_operand));
}

HANDLER(repair) {
  static volatile double others[] = {100, 200, 300};
  others[0] = combine(others, others);
  deliveries++;
  SYS(mprotect, block, BLOCK, PROT_READ_WRITE);
}

int test_main(void) {
  block = map_blocks(1, MAP_PRIVATE, -1, 0);
  *(double *)block = 1000;
  SYS(mprotect, block, BLOCK, PROT_NONE);
  handle(SIGSEGV, repair, 0);
  double sum = combine(OPAQUE(&seeds[0]), (double *)block);
  /* the load is interrupted */
  KIT_CHECK_EQ(1, deliveries, 1);
  /* and the values in registers survive */
  KIT_CHECK_EQ(2, sum, 1017.75);
  return KIT_PASS;
}
