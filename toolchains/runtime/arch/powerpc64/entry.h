/* The smallest frame of ELFv2, with a null back chain. */
#define OUTERMOST_FRAME \
  "clrrdi 1, 1, 4\n" \
  "li 0, 0\n" \
  "stdu 0, -32(1)\n"

ASM_WEAK(_start,
  ".cfi_undefined lr\n"
  "bcl 20, 31, 1f\n"
  "1: mflr 2\n"
  "addis 2, 2, (.TOC. - 1b)@ha\n"
  "addi 2, 2, (.TOC. - 1b)@l\n"
  OUTERMOST_FRAME
  "bl __kit_run_main\n"
  "nop\n"
  "trap\n");

/* The kernel need not keep r5, but the stack ends where the thread's struct begins. */
ASM_LOCAL(__kit_clone,
  "li 0, " EXPANDED(SYS_CLONE) "\n"
  "sc\n"
  "cmpdi 7, 3, 0\n"
  "beq 7, __kit_thread_start\n"
  RETURN_RESULT);

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined lr\n"
  "mr 3, 1\n"
  OUTERMOST_FRAME
  "bl __kit_run_thread\n"
  "nop\n"
  "trap\n");

#define TLS_GAP 0
#define TLS_BIAS 0x7000

static void set_thread_pointer(word pointer) {
  __asm__ volatile("mr 13, %0" : : "r"(pointer) : "memory");
}
