/* With -mrelax, the linker makes code reach data through gp. */
__asm__(".weak __global_pointer$");

ASM_WEAK(_start,
  ".cfi_undefined ra\n"
  ".option push\n"
  ".option norelax\n"
  "lui gp, %hi(__global_pointer$)\n"
  "addi gp, gp, %lo(__global_pointer$)\n"
  ".option pop\n"
  "li s0, 0\n"
  "call __kit_run_main\n"
  "unimp\n");

ASM_LOCAL(__kit_clone,
  "li a7, " EXPANDED(SYS_CLONE) "\n"
  "ecall\n"
  "beqz a0, __kit_thread_start\n"
  "ret\n");

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined ra\n"
  "li s0, 0\n"
  "mv a0, a2\n"
  "call __kit_run_thread\n"
  "unimp\n");

#define TLS_GAP 0
#define TLS_BIAS 0

static void set_thread_pointer(word pointer) {
  __asm__ volatile("mv tp, %0" : : "r"(pointer) : "memory");
}
