/* The area where a callee saves registers, with a null back chain. */
#define OUTERMOST_FRAME \
  "nill %r15, 0xfff8\n" \
  "aghi %r15, -160\n" \
  "xc 0(8, %r15), 0(%r15)\n"

ASM_WEAK(_start,
  ".cfi_undefined %r14\n"
  OUTERMOST_FRAME
  "brasl %r14, __kit_run_main\n"
  ".short 0\n");

/* Here the stack comes before the flags. */
ASM_LOCAL(__kit_clone,
  "lgr %r0, %r2\n"
  "lgr %r2, %r3\n"
  "lgr %r3, %r0\n"
  "svc " EXPANDED(SYS_CLONE) "\n"
  "ltgr %r2, %r2\n"
  "jz __kit_thread_start\n"
  "br %r14\n");

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined %r14\n"
  OUTERMOST_FRAME
  "lgr %r2, %r4\n"
  "brasl %r14, __kit_run_thread\n"
  ".short 0\n");

#define TLS_BELOW_THREAD_POINTER

/* In assembly, since a C function would restore the access registers on its way out. */
DEFINED_IN_ASSEMBLY void __kit_set_thread_pointer(word pointer);
#define set_thread_pointer __kit_set_thread_pointer
ASM_LOCAL(__kit_set_thread_pointer,
  "sar %a1, %r2\n"
  "srlg %r2, %r2, 32\n"
  "sar %a0, %r2\n"
  "br %r14\n");
