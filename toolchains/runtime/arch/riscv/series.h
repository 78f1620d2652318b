#include "../../../series/generic_calls.h"

ASM_LOCAL(__kit_enter,
  "mv sp, a0\n"
  "li a0, 0\n"
  "li s0, 0\n"
  "li ra, 0\n"
  "jr a1\n");
