/* The runtime of a hosted case, as one translation unit. It makes its own system calls, since a
 * case may define a `write` or an `mmap` of its own, and errno must not change under it. */
#define KIT_HOSTED
#include "base.h"
#include "which_libc.h"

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
#include "wide_overflow.c"
#include "float_conversions.c"

NORETURN void exit(int status);
NORETURN void abort(void);

#ifdef KIT_DYNAMIC
/* The linker cannot redirect the _exit inside a shared C library, so this sees the status first. */
LOCAL void finish_exit(int status, void *unused) {
  (void)unused;
  if (status >= 0 && status <= 255) {
    record_exit(status);
    return;
  }
  fflush(0);
  leave(status);
}

#ifdef HAS_GLIBC
int on_exit(void (*handler)(int, void *), void *argument);
#else
#include "exit_watch.c"
#endif
#endif

#if defined KIT_WRAPS_EXIT || defined KIT_DYNAMIC
NORETURN void __real_quick_exit(int status);

WEAK NORETURN void __wrap_quick_exit(int status) {
  record_leaving(status);
#ifdef KIT_DYNAMIC
  status = record_exit(status);
#endif
  __real_quick_exit(status);
}
#endif

#ifdef KIT_WRAPS_EXIT
NORETURN void __real_exit(int status);

WEAK NORETURN void __wrap_exit(int status) {
  record_leaving(status);
  __real_exit(status);
}

#if defined KIT_DYNAMIC && defined HAS_GLIBC
/* Nor can it redirect the exit that follows main, or one in a shared library. For the latter, a
 * handler of ours is registered after each of the case's, and so runs before it. */
int __real_main(int count, char **arguments, char **environment);
int __real___cxa_atexit(void (*handler)(void *), void *argument, void *library);

LOCAL void begin_exit(int status, void *unused) {
  (void)unused;
  record_leaving(status);
}

WEAK int __wrap___cxa_atexit(void (*handler)(void *), void *argument, void *library) {
  int result = __real___cxa_atexit(handler, argument, library);
  on_exit(begin_exit, 0);
  return result;
}

WEAK int __wrap_main(int count, char **arguments, char **environment) {
  on_exit(begin_exit, 0);
  int status = __real_main(count, arguments, environment);
  record_leaving(status);
  return status;
}
#endif
#endif

LOCAL void start_case(void) {
  open_record();
#if defined KIT_DYNAMIC && defined HAS_GLIBC
  /* The first handler to be registered is the last to run. */
  on_exit(finish_exit, 0);
#elif defined KIT_DYNAMIC && defined KIT_WRAPS_EXIT
  __real___cxa_atexit(after_handlers, 0, 0);
#endif
}

#ifdef HAS_GLIBC
#define FIRST_TO_RUN ".preinit_array"
#else
#define FIRST_TO_RUN ".init_array.00000" /* musl ignores .preinit_array. */
#endif
__attribute__((used, section(FIRST_TO_RUN))) static void (*announce)(void) = start_case;

WEAK void kit_exit(int status) { exit(status); }

WEAK void kit_abort(void) { abort(); }

/* The linker sends every _exit and _Exit here, the one at the end of the library's exit too. */
WEAK NORETURN void __wrap__exit(int status) { leave(status); }
WEAK NORETURN void __wrap__Exit(int status) ALIAS(__wrap__exit);
