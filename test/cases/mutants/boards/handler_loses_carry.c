/* As if a handler did not save the flags. */
__asm__(".text\n.balign 4\n.globl __wrap___vector_17\n.type __wrap___vector_17, %function\n__wrap___vector_17:\n"
        "clc\njmp __real___vector_17\n");
