/* The frame that an exception pushes: its layout, its alignment, and that the return reads it. */
// kit[!cortex-m0+!cortex-m4+!cortex-m33]: skip needs a Cortex-M
#include "../support/basics.h"

enum { R0, PC = 6, XPSR };

static u32 frame_address, exception, returns_to, status;

__attribute__((used)) void examine(u32 *frame) {
  frame_address = (uword)frame;
  returns_to = frame[PC];
  status = frame[XPSR];
  frame[R0] += 100;
  __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
}

__attribute__((naked)) void SVC_Handler(void) {
  __asm__("mov r0, sp\npush {r7, lr}\nbl examine\npop {r7, pc}");
}

int test_main(void) {
  register u32 r0 __asm__("r0") = 5;
  u32 before, after, next;
  /* The stack pointer is put four bytes past a multiple of eight. */
  __asm__ volatile("mov r3, sp\nmov %1, sp\nlsrs %1, %1, #3\nlsls %1, %1, #3\nsubs %1, #4\n"
                   "mov sp, %1\n.balign 4\nadr %3, 1f\nsvc #0\n1: mov %2, sp\nmov sp, r3"
                   : "+r"(r0), "=&l"(before), "=&l"(after), "=&l"(next)
                   :
                   : "r3", "cc", "memory");
  u32 result = r0;
  /* SVCall is exception 11 */
  KIT_CHECK_EQ(1, exception, 11u);
  /* the saved pc is that of the next instruction */
  KIT_CHECK_EQ(2, returns_to, next & ~1u);
  /* the frame is aligned to eight bytes, and the saved status says that this took padding */
  KIT_CHECK(3, frame_address % 8 == 0 && status & 1 << 9);
  /* the return takes the padding off again */
  KIT_CHECK_EQ(4, after, before);
  /* a register comes back from the frame, as the handler left it */
  KIT_CHECK_EQ(5, result, 105u);
  return KIT_PASS;
}
