/* r5 and r6 carry the link and condition registers. */
#define EACH_SAVED_REGISTER(integer_op, float_op) \
  integer_op " 5, 0(3)\n" \
  integer_op " 6, 4(3)\n" \
  integer_op " 1, 8(3)\n" \
  ".irp n, 14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" \
  integer_op " \\n, 16 + 4 * (\\n - 14)(3)\n" \
  float_op " \\n, 96 + 8 * (\\n - 14)(3)\n" \
  ".endr\n"

ASM_WEAK(setjmp,
  "mflr 5\n"
  "mfcr 6\n"
  EACH_SAVED_REGISTER("stw", "stfd")
  "li 3, 0\n"
  "blr\n");

ASM_WEAK(longjmp,
  EACH_SAVED_REGISTER("lwz", "lfd")
  "mtlr 5\n"
  "mtcr 6\n"
  "mr. 3, 4\n"
  "bnelr\n"
  "li 3, 1\n"
  "blr\n");
