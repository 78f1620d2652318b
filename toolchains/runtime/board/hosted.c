/* The runtime of a hosted case on a board, as one translation unit. */
#define KIT_HOSTED
#include "shared.c"

#include <stdio.h>
#include <stdlib.h>

static int put_output(char c, FILE *stream);
static int get_input(FILE *stream);

static FILE streams[] = {
#ifdef __AVR__
    FDEV_SETUP_STREAM(0, get_input, _FDEV_SETUP_READ),
    FDEV_SETUP_STREAM(put_output, 0, _FDEV_SETUP_WRITE),
    FDEV_SETUP_STREAM(put_output, 0, _FDEV_SETUP_WRITE),
#else
    FDEV_SETUP_STREAM(0, get_input, 0, _FDEV_SETUP_READ),
    FDEV_SETUP_STREAM(put_output, 0, 0, _FDEV_SETUP_WRITE),
    FDEV_SETUP_STREAM(put_output, 0, 0, _FDEV_SETUP_WRITE),
#endif
};

static int put_output(char c, FILE *stream) { return write_all(stream == &streams[1] ? 1 : 2, &c, 1); }

static int get_input(FILE *stream) {
  static unsigned char bytes[OUTPUT_SIZE / 4];
  static int next, count;
  (void)stream;
  if (next == count) {
    long result = ask_host(READ, 0, (word)bytes, sizeof bytes);
    if (result <= 0) return _FDEV_EOF;
    next = 0;
    count = result;
  }
  return bytes[next++];
}

#ifdef __AVR__
#include "avr_libc.c"
#else
#include "picolibc.c"
#endif

WEAK void exit(int status) {
  record_leaving(status);
  run_library_handlers(status);
  kit_exit(status);
}

WEAK NORETURN void _exit(int status) { leave(status); }
WEAK NORETURN void _Exit(int status) { leave(status); }

int __real_main(int count, char **arguments, char **environment);

/* The linker sends every call of `main` here, that in a start-up file of the user's too. */
WEAK int __wrap_main(void) {
  static char *none[2];
  begin_case();
  /* The host lays out the arguments, a null pointer, the variables and another null pointer. */
  long size = ask_host(ARGUMENTS, 0, 0, 0);
  char **words = size > 0 ? take_room(size) : none;
  int count = size > 0 ? ask_host(ARGUMENTS, (word)words, 0, 0) : 0;
  set_environment(words + count + 1);
  exit(__real_main(count, words, words + count + 1));
}
