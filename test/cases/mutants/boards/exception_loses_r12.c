/* As if the processor did not save r12. */
__asm__(".text\n.balign 4\n.globl __wrap_SVC_Handler\n.type __wrap_SVC_Handler, %function\n__wrap_SVC_Handler:\n"
        "movs r0, #0\nstr r0, [sp, #16]\nldr r0, =__real_SVC_Handler\nbx r0\n");
