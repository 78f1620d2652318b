/* As if the processor did not save the flags. */
__asm__(".text\n.balign 4\n.globl __wrap_SVC_Handler\n.type __wrap_SVC_Handler, %function\n__wrap_SVC_Handler:\n"
        "ldr r0, [sp, #28]\nlsls r0, r0, #4\nlsrs r0, r0, #4\nstr r0, [sp, #28]\n"
        "ldr r0, =__real_SVC_Handler\nbx r0\n");
