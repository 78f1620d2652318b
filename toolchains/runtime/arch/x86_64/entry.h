ASM_WEAK(_start,
  ".cfi_undefined %rip\n"
  "xor %ebp, %ebp\n"
  "and $-16, %rsp\n"
  "call __kit_run_main\n"
  "ud2\n");

ASM_LOCAL(__kit_clone,
  "mov $" EXPANDED(SYS_CLONE) ", %eax\n"
  "mov %rcx, %r10\n"
  "syscall\n"
  "test %rax, %rax\n"
  "jz __kit_thread_start\n"
  "ret\n");

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined %rip\n"
  "xor %ebp, %ebp\n"
  "mov %rdx, %rdi\n"
  "call __kit_run_thread\n"
  "ud2\n");

/* qemu 7.2 does not align the stack for a signal handler. */
#define SIGNAL_HANDLER __attribute__((force_align_arg_pointer))

/* The kernel has no code of its own for a signal handler to return to. */
#define HAS_SIGNAL_RETURN
ASM_LOCAL(__kit_signal_return,
  ".cfi_undefined %rip\n"
  "mov $" EXPANDED(SYS_SIGRETURN) ", %eax\n"
  "syscall\n");

#define TLS_BELOW_THREAD_POINTER

static void set_thread_pointer(word pointer) {
  SYSTEM_CALL(SYS_ARCH_PRCTL, 0x1002 /* ARCH_SET_FS */, pointer);
}
