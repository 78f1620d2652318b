/* The saved registers, the stack pointer after the return, and the return address. */
#define EACH_SAVED_REGISTER(instruction) \
  ".irp n, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,28,29\n" instruction "\n.endr\n"

ASM_WEAK(setjmp,
  "movw r26, r24\n"
  EACH_SAVED_REGISTER("st X+, r\\n")
  "pop r19\npop r18\n"
  "in r24, 0x3d\nin r25, 0x3e\n"
  "push r18\npush r19\n"
  ".irp n, 24,25,18,19\nst X+, r\\n\n.endr\n"
  "clr r24\nclr r25\n"
  "ret\n");

ASM_WEAK(longjmp,
  "movw r26, r24\n"
  "movw r24, r22\n"
  /* The carry is set only for 0, which thus becomes 1. */
  "cpi r24, 1\ncpc r25, r1\nadc r24, r1\n"
  EACH_SAVED_REGISTER("ld r\\n, X+")
  ".irp n, 30,31,18,19\nld r\\n, X+\n.endr\n"
  "in r0, 0x3f\ncli\nout 0x3e, r31\nout 0x3d, r30\nout 0x3f, r0\n"
  "push r18\npush r19\n"
  "ret\n");
