#include "../../../series/generic_calls.h"

ASM_LOCAL(__kit_enter,
  "mov sp, x0\n"
  "mov x0, 0\n"
  "mov x29, 0\n"
  "mov x30, 0\n"
  "br x1\n");
