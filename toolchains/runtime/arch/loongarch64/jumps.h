#define EACH_SAVED_REGISTER(op) \
  op ".d $ra, $a0, 0\n" \
  op ".d $sp, $a0, 8\n" \
  ".irp n, 22,23,24,25,26,27,28,29,30,31\n" \
  op ".d $r\\n, $a0, 16 + 8 * (\\n - 22)\n" \
  ".endr\n" \
  ".irp n, 24,25,26,27,28,29,30,31\n" \
  "f" op ".d $f\\n, $a0, 96 + 8 * (\\n - 24)\n" \
  ".endr\n"

ASM_WEAK(setjmp,
  EACH_SAVED_REGISTER("st")
  "move $a0, $zero\n"
  "jr $ra\n");

ASM_WEAK(longjmp,
  EACH_SAVED_REGISTER("ld")
  "sltui $a0, $a1, 1\n"
  "add.d $a0, $a0, $a1\n"
  "jr $ra\n");
