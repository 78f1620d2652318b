/* The smallest frame, with a null back chain. */
#define OUTERMOST_FRAME \
  "clrrwi 1, 1, 4\n" \
  "li 0, 0\n" \
  "stwu 0, -16(1)\n"

ASM_WEAK(_start,
  ".cfi_undefined lr\n"
  OUTERMOST_FRAME
  "bl __kit_run_main\n"
  "trap\n");

/* The kernel need not keep r5, but the stack ends where the thread's struct begins. */
ASM_LOCAL(__kit_clone,
  "li 0, " EXPANDED(SYS_CLONE) "\n"
  "sc\n"
  "cmpwi 7, 3, 0\n"
  "beq 7, __kit_thread_start\n"
  RETURN_RESULT);

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined lr\n"
  "mr 3, 1\n"
  OUTERMOST_FRAME
  "bl __kit_run_thread\n"
  "trap\n");

#define TLS_GAP 0
#define TLS_BIAS 0x7000

static void set_thread_pointer(word pointer) {
  __asm__ volatile("mr 2, %0" : : "r"(pointer) : "memory");
}
