/* Sees the status of a dynamic program whose C library has no on_exit, as musl has none. */

void *dlsym(void *library, const char *name);
#define NEXT_LIBRARY ((void *)-1)

static int exit_status, is_exiting;

LOCAL void begin_exit(int status) {
  record_leaving(status);
  exit_status = status;
  is_exiting = 1;
}

/* Shared libraries call this too, since a program's symbols come before the C library's. */
WEAK NORETURN void exit(int status) {
  begin_exit(status);
  for (;;) ((void (*)(int))dlsym(NEXT_LIBRARY, "exit"))(status);
}

/* The library's own forms of these call its exit directly. They are hidden, since a shared library
 * may have a variable named `err`. */
void vwarn(const char *format, __builtin_va_list arguments);
void vwarnx(const char *format, __builtin_va_list arguments);

#define DEFINE_ERR(name, warn)                                                                   \
  WEAK HIDDEN NORETURN void v##name(int status, const char *format, __builtin_va_list arguments) { \
    warn(format, arguments);                                                                     \
    exit(status);                                                                                \
  }                                                                                              \
  WEAK HIDDEN NORETURN void name(int status, const char *format, ...) {                          \
    __builtin_va_list arguments;                                                                 \
    __builtin_va_start(arguments, format);                                                       \
    warn(format, arguments);                                                                     \
    exit(status);                                                                                \
  }
DEFINE_ERR(err, vwarn)
DEFINE_ERR(errx, vwarnx)

/* Any other call of exit inside the library goes unseen, and its status is left as it is. */
LOCAL void after_destructors(void) {
  if (is_exiting) finish_exit(exit_status, 0);
#ifdef KIT_COVERAGE
  add_to_tally();
#endif
}

__attribute__((used, section(".fini_array.00000"))) static void (*last)(void) = after_destructors;

#ifdef KIT_WRAPS_EXIT
static int has_begun_main;

/* musl runs none of a program's destructors if one of its constructors calls exit. */
LOCAL void after_handlers(void *unused) {
  (void)unused;
  if (!has_begun_main) after_destructors();
}

int __real_main(int count, char **arguments, char **environment);
int __real___cxa_atexit(void (*handler)(void *), void *argument, void *library);

WEAK int __wrap_main(int count, char **arguments, char **environment) {
  has_begun_main = 1;
  int status = __real_main(count, arguments, environment);
  begin_exit(status);
  return status;
}

WEAK int __wrap___cxa_atexit(void (*handler)(void *), void *argument, void *library) {
  return __real___cxa_atexit(handler, argument, library);
}
#endif
