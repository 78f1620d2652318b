ASM_WEAK(_start,
  ".cfi_undefined 1\n"
  "move $fp, $zero\n"
  "bl __kit_run_main\n"
  "break 0\n");

ASM_LOCAL(__kit_clone,
  "ori $a7, $zero, " EXPANDED(SYS_CLONE) "\n"
  "syscall 0\n"
  "beqz $a0, __kit_thread_start\n"
  "jr $ra\n");

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined 1\n"
  "move $fp, $zero\n"
  "move $a0, $a2\n"
  "bl __kit_run_thread\n"
  "break 0\n");

#define TLS_GAP 0
#define TLS_BIAS 0

static void set_thread_pointer(word pointer) {
  __asm__ volatile("move $tp, %0" : : "r"(pointer) : "memory");
}
