/* Stores one byte towards an even address before it looks at the length. */
#include "mutant.h"

void *memset(void *to, int value, size_t size) {
  if ((uintptr_t)to % 2) BYTES(to)[0] = value;
  fill(to, value, size);
  return to;
}
