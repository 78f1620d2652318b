/* What Arm's run-time ABI asks of a C library. The memory routines go through the standard names,
 * so a memcpy under test also serves the copies that the compiler makes. */
#include <kit/string.h>

/* The forms that end in 4 and 8 may assume that alignment. */
#define EABI_ROUTINE(name, parameters, call) \
  WEAK void __aeabi_##name parameters { call; } \
  WEAK void __aeabi_##name##4 parameters ALIAS(__aeabi_##name); \
  WEAK void __aeabi_##name##8 parameters ALIAS(__aeabi_##name)

EABI_ROUTINE(memcpy, (void *to, const void *from, size_t size), memcpy(to, from, size));
EABI_ROUTINE(memmove, (void *to, const void *from, size_t size), memmove(to, from, size));
EABI_ROUTINE(memset, (void *to, size_t size, int byte), memset(to, byte, size));
EABI_ROUTINE(memclr, (void *to, size_t size), memset(to, 0, size));

/* Unwind tables name these, libgcc's too. Nothing throws, so nothing calls them. */
WEAK void __aeabi_unwind_cpp_pr0(void) { kit_abort(); }
WEAK void __aeabi_unwind_cpp_pr1(void) ALIAS(__aeabi_unwind_cpp_pr0);
WEAK void __aeabi_unwind_cpp_pr2(void) ALIAS(__aeabi_unwind_cpp_pr0);
