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

#ifdef KIT_WRAPS_EXIT
int __real_main(int count, char **arguments, char **environment);
int __real___cxa_atexit(void (*handler)(void *), void *argument, void *library);

WEAK int __wrap_main(int count, char **arguments, char **environment) {
  int status = __real_main(count, arguments, environment);
  begin_exit(status);
  return status;
}

WEAK int __wrap___cxa_atexit(void (*handler)(void *), void *argument, void *library) {
  return __real___cxa_atexit(handler, argument, library);
}
#endif

/* The library's own calls of exit, as in errx, go unseen. Their status is left as it is. */
LOCAL void after_destructors(void) {
  if (is_exiting) finish_exit(exit_status, 0);
}

__attribute__((used, section(".fini_array.00000"))) static void (*last)(void) = after_destructors;
