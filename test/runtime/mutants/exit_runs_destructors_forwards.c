// For x64.
#include <kit/exit.h>

extern void (*__fini_array_start[])(void), (*__fini_array_end[])(void);

void kit_exit(int status) {
  static void (**next)(void) = __fini_array_start;
  while (next < __fini_array_end) (*next++)();
  for (;;) __asm__ volatile("syscall" : : "a"(231), "D"(status));
}
