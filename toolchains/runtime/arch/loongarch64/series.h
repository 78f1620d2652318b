#include "../../../series/generic_calls.h"

ASM_LOCAL(__kit_enter,
  "move $sp, $a0\n"
  "move $a0, $zero\n"
  "move $fp, $zero\n"
  "move $ra, $zero\n"
  "jr $a1\n");
