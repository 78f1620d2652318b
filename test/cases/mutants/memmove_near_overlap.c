/* Goes backwards whenever the operands are less than a word apart, whichever comes first. */
#include "mutant.h"

void *memmove(void *to, const void *from, size_t size) {
  if ((uintptr_t)to + 8 > (uintptr_t)from) copy_backwards(to, from, size);
  else copy_forwards(to, from, size);
  return to;
}
