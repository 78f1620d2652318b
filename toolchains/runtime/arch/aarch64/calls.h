#include "../../src/generic_calls.h"

ASM_LOCAL(__kit_system_call,
  "mov x8, x6\n"
  "svc 0\n"
  "ret\n");
