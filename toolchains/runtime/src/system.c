/* Linux system calls. */

/* Returns the result, or minus the error number. The number comes last, so that on most
 * architectures the arguments already are where the kernel wants them. */
DEFINED_IN_ASSEMBLY long __kit_system_call(word a, word b, word c, word d, word e, word f,
                                           word number);
#include <calls.h>

#ifndef MAP_ANONYMOUS
#define MAP_ANONYMOUS 0x20
#endif
enum { MAP_SHARED = 1, MAP_PRIVATE = 2, PROT_NONE = 0, PROT_READ_WRITE = 3 };
#ifndef SIGNAL_SET_SIZE
#define SIGNAL_SET_SIZE 8
#endif
enum { FUTEX_WAIT = 0, FUTEX_WAKE = 1 };
enum { EINTR = 4, EINVAL = 22 };

#define CALL_PADDED(number, a, b, c, d, e, f, ...) \
  __kit_system_call((word)(a), (word)(b), (word)(c), (word)(d), (word)(e), (word)(f), number)
/* SYSTEM_CALL(number, up to six arguments) */
#define SYSTEM_CALL(...) CALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

#ifndef SET_ACTION
#define SET_ACTION(number, action) SYSTEM_CALL(SYS_SIGACTION, number, action, 0, SIGNAL_SET_SIZE)
#endif

/* Readable and writable memory, or null. */
LOCAL char *map(word size, int flags, int descriptor) {
#ifdef MMAP_TAKES_ARRAY
  volatile word arguments[6];
  arguments[0] = arguments[5] = 0;
  arguments[1] = size;
  arguments[2] = PROT_READ_WRITE;
  arguments[3] = flags;
  arguments[4] = descriptor;
  word address = SYSTEM_CALL(SYS_MMAP, arguments);
#else
  word address = SYSTEM_CALL(SYS_MMAP, 0, size, PROT_READ_WRITE, flags, descriptor);
#endif
  return address > -4096ul ? 0 : (char *)address;
}

/* Linux and qemu both read the signal set at this address before they refuse the operation -1.
 * A call that qemu passes on unchecked would not do, since it also accepts qemu's own memory. */
LOCAL int is_readable(word address) {
  address &= -(word)SIGNAL_SET_SIZE;
  return SYSTEM_CALL(SYS_SIGPROCMASK, -1, address, 0, SIGNAL_SET_SIZE) == -EINVAL;
}

LOCAL int write_all(int descriptor, const char *bytes, size_t size) {
  while (size > 0) {
    long written = SYSTEM_CALL(SYS_WRITE, descriptor, bytes, size);
    if (written == -EINTR) continue;
    if (written <= 0) return -1;
    bytes += written;
    size -= written;
  }
  return 0;
}
