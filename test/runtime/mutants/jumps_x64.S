// setjmp and longjmp for x64, right but for the one fault that a -D flag picks.
  .globl setjmp, longjmp
setjmp:
  mov %rbx, (%rdi)
  mov %rbp, 8(%rdi)
  .irp n, 12,13,14,15
  mov %r\n, 8 * \n(%rdi)
  .endr
  pop %rdx
  mov %rdx, 16(%rdi)
  mov %rsp, 24(%rdi)
  xor %eax, %eax
  jmp *%rdx

longjmp:
  mov %esi, %eax
#ifndef RETURNS_ZERO
  cmp $1, %eax
  adc $0, %eax
#endif
  mov (%rdi), %rbx
  mov 8(%rdi), %rbp
  .irp n, 12,13,14
  mov 8 * \n(%rdi), %r\n
  .endr
#ifndef LOSES_R15
  mov 8 * 15(%rdi), %r15
#endif
#ifdef KEEPS_STACK_POINTER
  and $-16, %rsp
#else
  mov 24(%rdi), %rsp
#endif
  jmp *16(%rdi)

  .section .note.GNU-stack, "", %progbits
