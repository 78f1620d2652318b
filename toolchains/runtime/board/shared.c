/* What the freestanding and the hosted runtime of a board have in common. */
#include "../src/base.h"

#include <limits_of_board.h>

/* For AVR, clang 19 forgets to tell the assembler that such a variable is weak. */
#define MAY_BE_ABSENT(type, name, bounds) \
  __asm__(".weak " #name); \
  extern type name bounds WEAK

OPTIMIZE(off)
#include "host.c"
#include "../src/text.c"
#include "../src/output.c"
#ifdef KIT_COVERAGE
#include "../src/counters.c"
#endif
#include "../src/status.c"
#include "../src/number.c"
#include "../src/number_text.c"
#include "../src/check.c"
#ifdef KIT_SANITIZE_UNDEFINED
#include "../src/case_findings.c"
#endif
#ifndef __AVR__
#include "memory_map.c"
#include "../src/backtrace.c"
#endif
#include "../src/hooks.c"
#include "room.c"
#include "start.c"

#include <entry.h>

#ifndef __AVR__
#include "../src/wide_overflow.c"
#include "../src/float_conversions.c"
#endif

#if defined __AVR__ || defined __ARM_ARCH_6M__
#include "sync.c"
#endif

/* There are no threads to wait for. */
static void kit_yield(void) {}
#include "../src/cxx.c"
