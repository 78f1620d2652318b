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

/* qemu 7.2 gives all threads one table of the descriptors that set_thread_area fills. So each takes
 * a slot of the local table instead: spawned threads lie megabytes apart, and go by their address. */
static void set_thread_pointer(word pointer) {
  static int main_has_slot;
  word slot = main_has_slot ? 1 + (pointer >> 20) : 0;
  main_has_slot = 1;
  volatile word descriptor[4];
  descriptor[0] = slot;
  descriptor[1] = pointer;
  descriptor[2] = 0xfffff; /* the limit, in pages */
  descriptor[3] = 0x51;    /* 32-bit, limit in pages, usable */
  SYSTEM_CALL(SYS_MODIFY_LDT, 0x11 /* write */, descriptor, sizeof descriptor);
  __asm__ volatile("mov %w0, %%gs" : : "r"(slot << 3 | 7) : "memory");
}

/* qemu 7.2 neither aligns the stack for a signal handler nor gives it code to return to. */
#define SIGNAL_HANDLER __attribute__((force_align_arg_pointer))
#define HAS_SIGNAL_RETURN
ASM_LOCAL(__kit_signal_return,
  ".cfi_undefined %eip\n"
  "mov $" EXPANDED(SYS_SIGRETURN) ", %eax\n"
  "int $0x80\n");
