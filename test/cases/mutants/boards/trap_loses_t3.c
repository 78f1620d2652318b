/* As if a handler did not save t3. */
__asm__(".text\n.balign 4\n.globl __wrap_on_trap\n.type __wrap_on_trap, %function\n__wrap_on_trap:\n"
        "li t3, 0\ntail __real_on_trap\n");
