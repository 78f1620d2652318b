/* As if the return from an exception ignored the padding of its frame. */
__asm__(".text\n.balign 4\n.globl __wrap_SVC_Handler\n.type __wrap_SVC_Handler, %function\n__wrap_SVC_Handler:\n"
        "push {r7, lr}\nadd r0, sp, #8\nbl examine\nldr r0, [sp, #36]\nbic r0, r0, #512\n"
        "str r0, [sp, #36]\npop {r7, pc}\n");
