#include <stddef.h>
#include <stdint.h>

void *memmove(void *to, const void *from, size_t size) {
  /* volatile keeps the optimizer from turning these loops into a call to memmove. */
  volatile unsigned char *out = to;
  const unsigned char *in = from;
#ifndef ALWAYS_FORWARD
  if ((uintptr_t)to > (uintptr_t)from) {
    while (size-- > 0) out[size] = in[size];
    return to;
  }
#endif
  for (size_t at = 0; at < size; at++) out[at] = in[at];
  return to;
}
