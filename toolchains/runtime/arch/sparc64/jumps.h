/* The caller's other registers are in its window, which comes back from its stack. */
ASM_WEAK(setjmp,
  "stx %sp, [%o0]\n"
  "stx %o7, [%o0 + 8]\n"
  "retl\n"
  "mov %g0, %o0\n");

ASM_WEAK(longjmp,
  NEW_WINDOW
  "flushw\n"
  "ldx [%i0], %fp\n"
  "ldx [%i0 + 8], %i7\n"
  "sra %i1, 0, %i1\n"
  "movrz %i1, 1, %i1\n"
  "ret\n"
  "restore %i1, %g0, %o0\n");
