ASM_WEAK(_start,
  ".cfi_undefined x30\n"
  "mov x29, 0\n"
  "bl __kit_run_main\n"
  "brk 0\n");

ASM_LOCAL(__kit_clone,
  "mov x8, " EXPANDED(SYS_CLONE) "\n"
  "svc 0\n"
  "cbz x0, __kit_thread_start\n"
  "ret\n");

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined x30\n"
  "mov x29, 0\n"
  "mov x0, x2\n"
  "bl __kit_run_thread\n"
  "brk 0\n");

#define TLS_GAP 16
#define TLS_BIAS 0

static void set_thread_pointer(word pointer) {
  __asm__ volatile("msr tpidr_el0, %0" : : "r"(pointer) : "memory");
}
