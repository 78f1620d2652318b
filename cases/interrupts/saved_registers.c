/* An exception saves the registers that a C function may change, and its return restores them. */
// kit[!cortex-m0+!cortex-m4+!cortex-m33]: skip needs a Cortex-M
#include "../support/basics.h"

static volatile int taken;

void SVC_Handler(void) {
  taken++;
  __asm__ volatile("movs r0, #0\nmovs r1, #0\nmovs r2, #0\nmovs r3, #0\nmov ip, r0"
                   :
                   :
                   : "r0", "r1", "r2", "r3", "ip", "cc");
}

int test_main(void) {
  register u32 r0 __asm__("r0") = 10, r1 __asm__("r1") = 11, r2 __asm__("r2") = 12,
                  r3 __asm__("r3") = 13, ip __asm__("ip") = 14;
  u32 flags;
  /* 10 - 11 is negative and borrows, so of N, Z, C and V only N is set. */
  __asm__ volatile("cmp r0, r1\nsvc #0\nmrs %0, apsr"
                   : "=l"(flags), "+r"(r0), "+r"(r1), "+r"(r2), "+r"(r3), "+r"(ip)
                   :
                   : "cc", "memory");
  u32 low = r0 << 24 | r1 << 16 | r2 << 8 | r3, scratch = ip;
  /* the handler ran once, before the next instruction */
  KIT_CHECK_EQ(1, taken, 1);
  /* r0 to r3 are as they were */
  KIT_CHECK_EQ(2, low, 0x0a0b0c0du);
  /* so is r12 */
  KIT_CHECK_EQ(3, scratch, 14u);
  /* and so are the flags */
  KIT_CHECK_EQ(4, flags >> 28, 8u);
  return KIT_PASS;
}
