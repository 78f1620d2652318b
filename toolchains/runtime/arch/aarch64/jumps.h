#define EACH_SAVED_PAIR(op) \
  op " x19, x20, [x0, 0]\n" \
  op " x21, x22, [x0, 16]\n" \
  op " x23, x24, [x0, 32]\n" \
  op " x25, x26, [x0, 48]\n" \
  op " x27, x28, [x0, 64]\n" \
  op " x29, x30, [x0, 80]\n" \
  op " d8, d9, [x0, 96]\n" \
  op " d10, d11, [x0, 112]\n" \
  op " d12, d13, [x0, 128]\n" \
  op " d14, d15, [x0, 144]\n"

ASM_WEAK(setjmp,
  EACH_SAVED_PAIR("stp")
  "mov x2, sp\n"
  "str x2, [x0, 160]\n"
  "mov w0, 0\n"
  "ret\n");

ASM_WEAK(longjmp,
  EACH_SAVED_PAIR("ldp")
  "ldr x2, [x0, 160]\n"
  "mov sp, x2\n"
  "cmp w1, 0\n"
  "csinc w0, w1, wzr, ne\n"
  "ret\n");
