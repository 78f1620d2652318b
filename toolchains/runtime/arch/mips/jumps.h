#if WORD_BITS == 64
#define SAVED_FLOATS "24,25,26,27,28,29,30,31"
#else
#define SAVED_FLOATS "20,22,24,26,28,30"
#endif

#define EACH_SAVED_REGISTER(integer_op, float_op) \
  ".irp n, 16,17,18,19,20,21,22,23,28,29,30,31\n" \
  integer_op " $\\n, 8 * (\\n - 16)($4)\n" \
  ".endr\n" \
  ".irp n, " SAVED_FLOATS "\n" \
  float_op " $f\\n, 128 + 8 * (\\n - 20)($4)\n" \
  ".endr\n"

ASM_WEAK(setjmp,
  EACH_SAVED_REGISTER(STORE_WORD, "sdc1")
  "move $2, $0\n"
  "jr $ra\n");

ASM_WEAK(longjmp,
  EACH_SAVED_REGISTER(LOAD_WORD, "ldc1")
  "sltiu $2, $5, 1\n"
  "addu $2, $2, $5\n"
  "jr $ra\n");
