/* Descriptors and files. Any failure ends the series, whose programs then run in the plain way. */

enum { AT_FDCWD = -100, O_RDONLY = 0 };

static long require(long result) {
  while (result < 0) SYSTEM_CALL(SYS_EXIT_GROUP, 1);
  return result;
}

static int open_file(const char *path) {
  return require(SYSTEM_CALL(SYS_OPENAT, AT_FDCWD, path, O_RDONLY));
}

static void close_descriptor(int descriptor) { SYSTEM_CALL(SYS_CLOSE, descriptor); }

static void move_descriptor(int from, int to) {
  if (from == to) return;
  require(SYSTEM_CALL(SYS_DUP3, from, to, 0));
  close_descriptor(from);
}

/* Adds to the `size` bytes in the buffer, which must never fill up. Returns 0 at the end. */
static int read_more(int descriptor, char *buffer, unsigned room, unsigned *size) {
  long count = require(SYSTEM_CALL(SYS_READ, descriptor, buffer + *size, room - *size));
  *size += count;
  require(*size < room ? 0 : -1);
  return count > 0;
}

static unsigned read_file(const char *path, void *buffer, unsigned room) {
  int descriptor = open_file(path);
  unsigned size = 0;
  while (read_more(descriptor, buffer, room, &size)) continue;
  close_descriptor(descriptor);
  return size;
}
