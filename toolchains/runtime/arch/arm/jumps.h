#ifdef __ARM_FP
#define FLOAT_REGISTERS(operation) operation " r0, {d8-d15}\n"
#else
#define FLOAT_REGISTERS(operation)
#endif

ASM_WEAK(setjmp,
  "mov r2, sp\n"
  "stm r0!, {r2, r4-r11, lr}\n"
  FLOAT_REGISTERS("vstm")
  "movs r0, #0\n"
  "bx lr\n");

ASM_WEAK(longjmp,
  "ldm r0!, {r2, r4-r11, lr}\n"
  FLOAT_REGISTERS("vldm")
  "mov sp, r2\n"
  "movs r0, r1\n"
  "it eq\n"
  "moveq r0, #1\n"
  "bx lr\n");
