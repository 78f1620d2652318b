/* As if a trap did not note that interrupts were allowed. */
__asm__(".text\n.balign 4\n.globl __wrap_on_trap\n.type __wrap_on_trap, %function\n__wrap_on_trap:\n"
        "csrw mscratch, t0\nli t0, 128\ncsrc mstatus, t0\ncsrr t0, mscratch\ntail __real_on_trap\n");
