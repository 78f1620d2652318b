/* r5 and r6 carry the link and condition registers. Vectors go at the next multiple of 16. */
#define EACH_SAVED_REGISTER(integer_op, float_op, vector_op) \
  integer_op " 5, 0(3)\n" \
  integer_op " 6, 8(3)\n" \
  integer_op " 1, 16(3)\n" \
  integer_op " 2, 24(3)\n" \
  ".irp n, 14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" \
  integer_op " \\n, 32 + 8 * (\\n - 14)(3)\n" \
  float_op " \\n, 176 + 8 * (\\n - 14)(3)\n" \
  ".endr\n" \
  "addi 7, 3, 320 + 15\n" \
  "clrrdi 7, 7, 4\n" \
  ".irp n, 20,21,22,23,24,25,26,27,28,29,30,31\n" \
  vector_op " \\n, 0, 7\n" \
  "addi 7, 7, 16\n" \
  ".endr\n"

ASM_WEAK(setjmp,
  "mflr 5\n"
  "mfcr 6\n"
  EACH_SAVED_REGISTER("std", "stfd", "stvx")
  "li 3, 0\n"
  "blr\n");

ASM_WEAK(longjmp,
  EACH_SAVED_REGISTER("ld", "lfd", "lvx")
  "mtlr 5\n"
  "mtcr 6\n"
  "mr. 3, 4\n"
  "bnelr\n"
  "li 3, 1\n"
  "blr\n");
