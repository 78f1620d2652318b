/* Compares bytes as signed. */
#include "mutant.h"

int memcmp(const void *left, const void *right, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (BYTES(left)[i] != BYTES(right)[i]) return (int8_t)BYTES(left)[i] - (int8_t)BYTES(right)[i];
  return 0;
}
