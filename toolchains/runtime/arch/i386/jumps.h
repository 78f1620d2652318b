ASM_WEAK(setjmp,
  "mov 4(%esp), %edx\n"
  "mov %ebx, 0(%edx)\n"
  "mov %esi, 4(%edx)\n"
  "mov %edi, 8(%edx)\n"
  "mov %ebp, 12(%edx)\n"
  "lea 4(%esp), %eax\n"
  "mov %eax, 16(%edx)\n"
  "mov (%esp), %eax\n"
  "mov %eax, 20(%edx)\n"
  "xor %eax, %eax\n"
  "ret\n");

ASM_WEAK(longjmp,
  "mov 4(%esp), %edx\n"
  "mov 8(%esp), %eax\n"
  /* The carry is set only for 0, which becomes 1. */
  "cmp $1, %eax\n"
  "adc $0, %eax\n"
  "mov 0(%edx), %ebx\n"
  "mov 4(%edx), %esi\n"
  "mov 8(%edx), %edi\n"
  "mov 12(%edx), %ebp\n"
  "mov 16(%edx), %esp\n"
  "jmp *20(%edx)\n");
