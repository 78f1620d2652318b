/* With no C library, a handler returns to code that qemu supplies. x86-64 has no such code.
 * The test adds the runtime's folders to the include path, for the system calls. */
#include <base.h>
#include <system.c>
#include "common.h"

FRAME static void handler(int signal, void *details, void *context) { __builtin_trap(); }
FRAME static void poke(void) { FAULT(); }

int test_main(void) {
  enum { SIGSEGV = 11 };
#ifdef __mips__
  static const struct signal_action action = {WANTS_DETAILS * SA_SIGINFO, handler};
#else
  static const word action[5] = {(word)handler, WANTS_DETAILS * 4};
#endif
  SYSTEM_CALL(SYS_SIGACTION, SIGSEGV, &action, 0, SIGNAL_SET_SIZE);
  poke();
  return 42;
}
