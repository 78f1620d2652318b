#include "../../board/semihosting.h"
#include "../../board/stops.h"

CALL_HOST("ret");

ASM_STOP(__kit_fault,
  "nop\n"
  "tail __kit_fault_by_hand\n");

/* qemu knows a request by these three instructions, which must be full size and in one page. */
ASM_LOCAL(__kit_semihost,
  ".balign 16\n"
  ".option push\n"
  ".option norvc\n"
  "slli zero, zero, 0x1f\n"
  "ebreak\n"
  "srai zero, zero, 7\n"
  ".option pop\n"
  "ret\n");

#ifndef KIT_OWN_STARTUP
#ifdef __riscv_flen
#define ENABLE_FLOATS "li t0, 0x2000\ncsrs mstatus, t0\n"
#else
#define ENABLE_FLOATS
#endif

/* The processor starts at the first byte of flash, which is where the script puts this section. */
__asm__(".pushsection .vectors, \"ax\"\n"
  ".weak __global_pointer$\n"
  ".weak Reset_Handler\n"
  ".type Reset_Handler, %function\n"
  "Reset_Handler:\n"
  ".cfi_startproc\n"
  ".cfi_undefined ra\n"
  ".option push\n"
  ".option norelax\n"
  "lui gp, %hi(__global_pointer$)\n"
  "addi gp, gp, %lo(__global_pointer$)\n"
  ".option pop\n"
  "la sp, __StackTop\n"
  "la t0, __kit_fault\n"
  "csrw mtvec, t0\n"
  ENABLE_FLOATS
  "li s0, 0\n"
  "call __kit_run_main\n"
  "unimp\n"
  ".cfi_endproc\n"
  ".size Reset_Handler, . - Reset_Handler\n"
  ".popsection\n");
#endif

/* A start-up file of the user's may have set no trap handler. */
static void prepare_processor(void) {
  __asm__ volatile("csrr t0, mtvec\nbnez t0, 1f\nla t0, __kit_fault\ncsrw mtvec, t0\n1:" : : : "t0");
}

static void set_thread_pointer(word pointer) {
  __asm__ volatile("mv tp, %0" : : "r"(pointer) : "memory");
}
