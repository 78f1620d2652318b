/* memcpy, memmove and memset return their destination. Compilers rely on it to save a register. */
#include "../support/bytes.h"

static _Alignas(16) u8 buffer[1024];

int test_main(void) {
  for (size_t offset = 0; offset < 9; offset++)
    for (size_t length = 0; length < 400; length += length < 20 ? 1 : 37) {
      void *near = buffer + offset, *next = buffer + offset + 8, *far = buffer + 512;
      /* memcpy */
      KIT_CHECK_EQ(1, call_memcpy(near, far, length), near);
      /* memmove, copying forwards */
      KIT_CHECK_EQ(2, call_memmove(near, next, length), near);
      /* memmove, copying backwards */
      KIT_CHECK_EQ(3, call_memmove(next, near, length), next);
      /* memmove, with nothing to move */
      KIT_CHECK_EQ(4, call_memmove(near, near, length), near);
      /* memset */
      KIT_CHECK_EQ(5, call_memset(near, 0, length), near);
    }
  return KIT_PASS;
}
