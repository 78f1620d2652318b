ASM_WEAK(_start,
  ".cfi_undefined %eip\n"
  "xor %ebp, %ebp\n"
  "and $-16, %esp\n"
  "call __kit_run_main\n"
  "ud2\n");

ASM_LOCAL(__kit_clone,
  LOAD_FIVE_ARGUMENTS
  "mov $" EXPANDED(SYS_CLONE) ", %eax\n"
  "int $0x80\n"
  "test %eax, %eax\n"
  "jz __kit_thread_start\n"
  RESTORE_AND_RETURN);

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined %eip\n"
  "xor %ebp, %ebp\n"
  "sub $12, %esp\n"
  "push %edx\n"
  "call __kit_run_thread\n"
  "ud2\n");

#define TLS_BELOW_THREAD_POINTER

static void set_thread_pointer(word pointer) {
  /* The kernel picks a slot of the descriptor table for the main thread; the others reuse it. */
  static word slot = -1;
  volatile word descriptor[4];
  descriptor[0] = slot;
  descriptor[1] = pointer;
  descriptor[2] = 0xfffff; /* the limit, in pages */
  descriptor[3] = 0x51;    /* 32-bit, limit in pages, usable */
  SYSTEM_CALL(SYS_SET_THREAD_AREA, descriptor);
  slot = descriptor[0];
  __asm__ volatile("mov %w0, %%gs" : : "r"(slot << 3 | 3) : "memory");
}
