/* `leaf` raises an exception whose handler calls `work`. On Arm, it can do so on the process stack. */
#include "chain.h"

static NOINLINE void work(void);
static volatile int handled;

#ifdef __riscv
__attribute__((interrupt, aligned(4))) static void SVC_Handler(void) { work(); handled++; }

static int leaf(void) {
  __asm__ volatile("csrw mtvec, %0\necall\nnop" : : "r"(SVC_Handler));
  return 40;
}
#else
void SVC_Handler(void) { work(); handled++; }

static int leaf(void) {
#ifdef ON_PROCESS_STACK
  /* The thread keeps its stack, and handlers get another. */
  static long long other[256];
  __asm__ volatile("mov r0, sp\nmsr psp, r0\nmovs r0, #2\nmsr control, r0\nisb\nmsr msp, %0"
                   : : "r"(other + 256) : "r0", "cc");
#endif
#ifdef __ARM_FP
  /* With the floating-point unit in use, the processor stacks a longer frame. */
  volatile float number = 1;
  number *= 3;
#endif
  __asm__ volatile("svc #0\nnop");
  return 40;
}
#endif
