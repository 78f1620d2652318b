// For aa64, linked with --wrap=longjmp: the saved d15 is replaced by the current one.
#include <kit/setjmp.h>

_Noreturn void __real_longjmp(jmp_buf place, int value);

void __wrap_longjmp(jmp_buf place, int value) {
  __asm__ volatile("str d15, [%0, 152]" : : "r"(place) : "memory");
  __real_longjmp(place, value);
}
