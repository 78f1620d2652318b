/* The runtime of a freestanding case, as one translation unit: that is the cheapest to build. */
#include "base.h"

OPTIMIZE(off)
#include "system.c"
#include "text.c"
#include "output.c"
#ifdef KIT_COVERAGE
#include "tallies.c"
#endif
#include "record.c"
#include "status.c"
#include "number.c"
#include "number_text.c"
#include "check.c"
#if defined(KIT_SANITIZE_UNDEFINED) || defined(KIT_SANITIZE_ADDRESS)
#include "case_findings.c"
#endif
#include "image.c"
#include "backtrace.c"

#include <entry.h>
#include <jumps.h>

OPTIMIZE(on)
#include "memory.c"
OPTIMIZE(off)
#include "tls.c"
#include "hooks.c"
#include "start.c"
#include "thread.c"
#include "thread_stacks.c"
#include "cxx.c"
#include "suite_calls.c"
#include "wide_overflow.c"
#include "float_conversions.c"
#ifndef KIT_HAS_LIBGCC
OPTIMIZE(on)
#include "wide_integers.c"
#include "wide_floats.c"
#include "bit_counts.c"
#endif
