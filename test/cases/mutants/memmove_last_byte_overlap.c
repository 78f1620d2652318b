/* Its test for overlap is off by one, and misses an overlap of a single byte. */
#include "mutant.h"

void *memmove(void *to, const void *from, size_t size) {
  if ((uintptr_t)to - (uintptr_t)from + 1 < size) copy_backwards(to, from, size);
  else copy_forwards(to, from, size);
  return to;
}
