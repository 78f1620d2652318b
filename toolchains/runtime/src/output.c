/* <kit/io.h> */

/* A board's streams have no buffers of their own. */
#if defined KIT_HOSTED && !defined KIT_BOARD
extern struct _IO_FILE *stdout;
int fflush(struct _IO_FILE *stream);
/* What the case gave to printf comes out first. */
#define FLUSH_LIBC() fflush(stdout)
#else
#define FLUSH_LIBC() (void)0
#endif

WEAK int kit_write(int descriptor, const void *bytes, size_t size) {
  FLUSH_LIBC();
  return write_all(descriptor, bytes, size);
}

WEAK void kit_print(const char *string) {
  const volatile char *end = string;
  while (*end) end++;
  kit_write(1, string, end - string);
}

WEAK void kit_print_int(long long value) {
  struct text text;
  text.length = 0;
  add_int(&text, value);
  kit_write(1, text.bytes, text.length);
}

WEAK void kit_print_hex(u64 value) {
  struct text text;
  text.length = 0;
  add_hex(&text, value);
  kit_write(1, text.bytes, text.length);
}
