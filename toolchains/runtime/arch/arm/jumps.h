ASM_WEAK(setjmp,
  "mov r2, sp\n"
  "stm r0!, {r2, r4-r11, lr}\n"
  "vstm r0, {d8-d15}\n"
  "movs r0, #0\n"
  "bx lr\n");

ASM_WEAK(longjmp,
  "ldm r0!, {r2, r4-r11, lr}\n"
  "vldm r0, {d8-d15}\n"
  "mov sp, r2\n"
  "movs r0, r1\n"
  "it eq\n"
  "moveq r0, #1\n"
  "bx lr\n");
