#define EACH_SAVED_FLOAT(op) \
  ".irp n, 8,9,10,11,12,13,14,15\n" \
  op " %f\\n, 16 + 8 * \\n(%r2)\n" \
  ".endr\n"

ASM_WEAK(setjmp,
  "stmg %r6, %r15, 0(%r2)\n"
  EACH_SAVED_FLOAT("std")
  "lghi %r2, 0\n"
  "br %r14\n");

ASM_WEAK(longjmp,
  EACH_SAVED_FLOAT("ld")
  "lmg %r6, %r15, 0(%r2)\n"
  "ltgfr %r2, %r3\n"
  "bner %r14\n"
  "lghi %r2, 1\n"
  "br %r14\n");
