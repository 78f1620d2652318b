#if WORD_BITS == 64
#define WORD_SUFFIX "d"
#else
#define WORD_SUFFIX "w"
#endif

#if __riscv_flen == 64
#define FLOAT_REGISTER(op) "f" op "d fs\\n, 112 + 8 * \\n(a0)\n"
#elif __riscv_flen == 32
#define FLOAT_REGISTER(op) "f" op "w fs\\n, 112 + 8 * \\n(a0)\n"
#else
#define FLOAT_REGISTER(op)
#endif

/* `op` is "s" to store or "l" to load. Each register has eight bytes. */
#define EACH_SAVED_REGISTER(op) \
  op WORD_SUFFIX " ra, 0(a0)\n" \
  op WORD_SUFFIX " sp, 8(a0)\n" \
  ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11\n" \
  op WORD_SUFFIX " s\\n, 16 + 8 * \\n(a0)\n" \
  FLOAT_REGISTER(op) \
  ".endr\n"

ASM_WEAK(setjmp,
  EACH_SAVED_REGISTER("s")
  "li a0, 0\n"
  "ret\n");

ASM_WEAK(longjmp,
  EACH_SAVED_REGISTER("l")
  "seqz a0, a1\n"
  "add a0, a0, a1\n"
  "ret\n");
