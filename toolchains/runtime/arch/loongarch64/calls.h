#include "../../src/generic_calls.h"

ASM_LOCAL(__kit_system_call,
  "move $a7, $a6\n"
  "syscall 0\n"
  "jr $ra\n");
