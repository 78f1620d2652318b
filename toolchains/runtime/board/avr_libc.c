/* What avr-libc needs of a program. It has no files. */

MAY_BE_ABSENT(char *, __malloc_heap_start, );
MAY_BE_ABSENT(char *, __malloc_heap_end, );

static void set_environment(char **variables) {
  (void)variables;
  /* The arguments have been taken from the start of the heap. */
  if (!&__malloc_heap_start) return;
  __malloc_heap_start = free_room;
  __malloc_heap_end = end_of_room;
}

static void start_library(void) {
  stdin = &streams[0];
  stdout = &streams[1];
  stderr = &streams[2];
}

static void run_library_handlers(int status) { (void)status; }
