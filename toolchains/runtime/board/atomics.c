/* The atomic operations that a processor has no instruction for, with interrupts masked. */
#include "../src/atomics.c"
