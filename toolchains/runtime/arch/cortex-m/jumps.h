#ifdef __ARM_FP
#define FLOAT_REGISTERS(op) "v" op "m r0, {d8-d15}\n"
#else
#define FLOAT_REGISTERS(op)
#endif

/* Only the low registers can be stored, so the high ones go through r1 to r3. */
ASM_WEAK(setjmp,
  "stm r0!, {r4-r7}\n"
  "mov r1, r8\nmov r2, r9\nmov r3, r10\n"
  "stm r0!, {r1-r3}\n"
  "mov r1, r11\nmov r2, sp\nmov r3, lr\n"
  "stm r0!, {r1-r3}\n"
  FLOAT_REGISTERS("st")
  "movs r0, #0\n"
  "bx lr\n");

ASM_WEAK(longjmp,
  "mov ip, r1\n"
  "ldm r0!, {r4-r7}\n"
  "ldm r0!, {r1-r3}\n"
  "mov r8, r1\nmov r9, r2\nmov r10, r3\n"
  "ldm r0!, {r1-r3}\n"
  "mov r11, r1\nmov sp, r2\nmov lr, r3\n"
  FLOAT_REGISTERS("ld")
  "mov r0, ip\n"
  "cmp r0, #0\n"
  "bne 1f\n"
  "movs r0, #1\n"
  "1: bx lr\n");
