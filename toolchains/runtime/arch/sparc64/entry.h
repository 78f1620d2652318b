ASM_WEAK(_start,
  ".cfi_undefined %o7\n"
  "mov %g0, %fp\n"
  "call __kit_run_main\n"
  "sub %sp, 48, %sp\n"
  "unimp 0\n");

/* The new thread has a number in %o1, and its first frame ends where its struct begins. */
ASM_LOCAL(__kit_clone,
  "sub %o1, 2047 + 176, %o1\n"
  "mov " EXPANDED(SYS_CLONE) ", %g1\n"
  "ta 0x6d\n"
  "bcs %xcc, 1f\n"
  "nop\n"
  "brnz %o1, __kit_thread_start\n"
  "nop\n"
  "1:\n"
  NEGATE_ERROR
  "retl\n"
  "nop\n");

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined %o7\n"
  "mov %g0, %fp\n"
  "call __kit_run_thread\n"
  "add %sp, 2047 + 176, %o0\n"
  "unimp 0\n");

#define HAS_SIGNAL_RETURN
ASM_LOCAL(__kit_signal_return,
  "mov 101, %g1\n"
  "ta 0x6d\n");

#define TLS_BELOW_THREAD_POINTER

static void set_thread_pointer(word pointer) {
  __asm__ volatile("mov %0, %%g7" : : "r"(pointer) : "memory");
}
