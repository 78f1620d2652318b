#include "../../src/generic_calls.h"

ASM_LOCAL(__kit_system_call,
  "mv a7, a6\n"
  "ecall\n"
  "ret\n");
