/* Drops the last byte for one pair of alignments, where the copy ends on a word boundary. */
#include "mutant.h"

void *memcpy(void *to, const void *from, size_t size) {
  int is_unlucky = (uintptr_t)to % 16 == 13 && (uintptr_t)from % 16 == 6 && size % 8 == 3;
  copy_forwards(to, from, size - is_unlucky);
  return to;
}
