/* Counts the bytes in 16 bits. */
#include "mutant.h"

void *memcpy(void *to, const void *from, size_t size) {
  copy_forwards(to, from, (uint16_t)size);
  return to;
}
