// Start-up for x64 without threads, right but for the one fault that a -D flag picks.
#include <kit/exit.h>

typedef void (*hook)(void);
extern hook __preinit_array_start[], __preinit_array_end[], __init_array_start[],
    __init_array_end[];
int test_main(void);

static void run(hook *first, hook *end) {
#ifdef RUNS_BACKWARDS
  while (end > first) (*--end)();
#else
  while (first < end) (*first++)();
#endif
}

void start_in_c(void) {
#ifdef FLUSHES_TO_ZERO
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8000);
#endif
#ifndef OMITS_PREINIT
  run(__preinit_array_start, __preinit_array_end);
#endif
  run(__init_array_start, __init_array_end);
  kit_exit(test_main());
}

__attribute__((naked)) void _start(void) {
#ifdef MISALIGNS_STACK
  __asm__("xor %ebp, %ebp; jmp start_in_c");
#else
  __asm__("xor %ebp, %ebp; call start_in_c");
#endif
}
