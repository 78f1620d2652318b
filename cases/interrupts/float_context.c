/* Where the floating-point unit is in use, an exception also saves s0 to s15 and FPSCR. */
// kit[!cortex-m4+!cortex-m33]: skip needs a Cortex-M with a floating-point unit
#include "../support/basics.h"

enum { TOWARD_ZERO = 3 << 22 };

static volatile u32 mode_in_handler;

void SVC_Handler(void) {
  u32 status;
  __asm__ volatile("vmrs %0, fpscr\nvmov s0, %1\nvmov s15, %1\nvmsr fpscr, %1"
                   : "=&r"(status)
                   : "r"(0)
                   : "s0", "s15");
  mode_in_handler = status & TOWARD_ZERO;
}

int test_main(void) {
  u32 first, last, status;
  __asm__ volatile("vmov s0, %3\nvmov s15, %3\nvmsr fpscr, %4\nsvc #0\n"
                   "vmov %0, s0\nvmov %1, s15\nvmrs %2, fpscr"
                   : "=r"(first), "=r"(last), "=r"(status)
                   : "r"(0x40490fdb), "r"(TOWARD_ZERO)
                   : "s0", "s15", "memory");
  /* the first and the last of the saved registers are as they were */
  KIT_CHECK(1, first == 0x40490fdb && last == 0x40490fdb);
  /* so is the rounding mode */
  KIT_CHECK_EQ(2, status & TOWARD_ZERO, (u32)TOWARD_ZERO);
  /* the handler started with the default mode, and not with that of the code it interrupted */
  KIT_CHECK_EQ(3, mode_in_handler, 0u);
  return KIT_PASS;
}
