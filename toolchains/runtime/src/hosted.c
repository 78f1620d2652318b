/* The runtime of a hosted case, as one translation unit. It makes its own system calls, since a
 * case may define a `write` or an `mmap` of its own, and errno must not change under it. */
#define KIT_HOSTED
#include "base.h"

OPTIMIZE(off)
#include "system.c"
#include "text.c"
#include "output.c"
#include "status.c"
#include "number.c"
#include "number_text.c"
#include "check.c"
#include "image.c"
#include "backtrace.c"
#include "wide_overflow.c"
#include "float_conversions.c"

NORETURN void exit(int status);
NORETURN void abort(void);

__attribute__((used, section(".preinit_array"))) static void (*announce)(void) = open_record;

WEAK void kit_exit(int status) { exit(status); }

WEAK void kit_abort(void) { abort(); }

/* The linker sends every _exit and _Exit here, the one at the end of glibc's exit too. */
WEAK NORETURN void __wrap__exit(int status) { leave(status); }
WEAK NORETURN void __wrap__Exit(int status) ALIAS(__wrap__exit);
