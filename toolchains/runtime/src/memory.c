/* <kit/string.h>. Volatile keeps the compiler from turning a loop into a call to its own function. */
#include <kit/string.h>

typedef volatile word __attribute__((may_alias)) any_word;
#define IS_WORD_ALIGNED(address) (((address) & (sizeof(word) - 1)) == 0)

LOCAL void copy_upward(volatile char *to, const volatile char *from, size_t size) {
  size_t i = 0;
  if (IS_WORD_ALIGNED((word)to | (word)from))
    for (; size - i >= sizeof(word); i += sizeof(word))
      *(any_word *)(to + i) = *(const any_word *)(from + i);
  for (; i < size; i++) to[i] = from[i];
}

WEAK void *memcpy(void *to, const void *from, size_t size) {
  copy_upward(to, from, size);
  return to;
}

WEAK void *memmove(void *to, const void *from, size_t size) {
  if ((word)to - (word)from >= size) copy_upward(to, from, size);
  else
    while (size--) ((volatile char *)to)[size] = ((const char *)from)[size];
  return to;
}

WEAK void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile char *)to)[i] = byte;
  return to;
}

WEAK int memcmp(const void *left, const void *right, size_t size) {
  for (size_t i = 0; i < size; i++) {
    int difference = ((byte_pointer)left)[i] - ((byte_pointer)right)[i];
    if (difference) return difference;
  }
  return 0;
}
