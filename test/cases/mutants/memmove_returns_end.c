/* Returns the end of the destination after a backward copy. */
#include "mutant.h"

void *memmove(void *to, const void *from, size_t size) {
  if ((uintptr_t)to - (uintptr_t)from >= size) {
    copy_forwards(to, from, size);
    return to;
  }
  copy_backwards(to, from, size);
  return (char *)to + size;
}
