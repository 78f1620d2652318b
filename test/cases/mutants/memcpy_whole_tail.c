/* Copies a tail of seven bytes as a whole word. */
#include "mutant.h"

void *memcpy(void *to, const void *from, size_t size) {
  copy_forwards(to, from, size > 8 && size % 8 == 7 ? size + 1 : size);
  return to;
}
