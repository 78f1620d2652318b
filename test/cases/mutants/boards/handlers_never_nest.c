/* As if no exception could preempt a handler. */
__asm__(".text\n.balign 4\n.globl __wrap_PendSV_Handler\n.type __wrap_PendSV_Handler, %function\n__wrap_PendSV_Handler:\n"
        "push {r7, lr}\ncpsid i\nbl __real_PendSV_Handler\ncpsie i\npop {r7, pc}\n");
