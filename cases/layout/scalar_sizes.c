/* The data model: ILP32 on 32-bit targets and LP64 on 64-bit ones. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

#if defined __i386__ || defined __arm__ || __riscv_xlen == 32 || \
    (defined __mips__ && !defined __mips64) || (defined __powerpc__ && !defined __powerpc64__)
#define WORD_SIZE 4u
#else
#define WORD_SIZE 8u
#endif

int test_main(void) {
  /* the types that are the same everywhere */
  KIT_CHECK(1, sizeof(_Bool) == 1 && sizeof(short) == 2 && sizeof(int) == 4);
  /* long long, float and double */
  KIT_CHECK(2, sizeof(long long) == 8 && sizeof(float) == 4 && sizeof(double) == 8);
  /* long is one word */
  KIT_CHECK_EQ(3, sizeof(long), WORD_SIZE);
  /* so are both kinds of pointer */
  KIT_CHECK(4, sizeof(void *) == WORD_SIZE && sizeof(void (*)(void)) == WORD_SIZE);
  /* size_t is unsigned int or unsigned long, which C++ mangles differently */
  KIT_CHECK_EQ(5, _Generic(sizeof 0, unsigned: 4u, unsigned long: 8u, default: 0u), WORD_SIZE);
  /* ptrdiff_t is its signed counterpart */
  KIT_CHECK_EQ(6, _Generic((ptrdiff_t)0, int: 4u, long: 8u, default: 0u), WORD_SIZE);
  /* a floating constant is a double */
  KIT_CHECK_EQ(7, sizeof 0.1, 8u);
  return KIT_PASS;
}
