/* Where each scalar type lies in a struct after one byte. */
// kit[avr]: skip states no rule for the ABI of AVR
// kit[ppc64le-musl]: cflags -DPOWER_WITH_MUSL
#include "../support/basics.h"

#define OFFSET_OF(type) \
  ({ \
    struct pair { \
      char first; \
      type second; \
    }; \
    (int)offsetof(struct pair, second); \
  })

#ifdef __i386__
#define EIGHT_BYTE_ALIGNMENT 4
#else
#define EIGHT_BYTE_ALIGNMENT 8
#endif

#if defined __i386__
#define LONG_DOUBLE_ALIGNMENT 4
#elif defined __s390x__ || defined __arm__ || (defined __mips__ && !defined __mips64) || \
    defined POWER_WITH_MUSL
#define LONG_DOUBLE_ALIGNMENT 8
#else
#define LONG_DOUBLE_ALIGNMENT 16
#endif

int test_main(void) {
  /* types of up to four bytes are aligned to their size */
  KIT_CHECK(1, OFFSET_OF(short) == 2 && OFFSET_OF(int) == 4 && OFFSET_OF(float) == 4);
  /* so is a pointer */
  KIT_CHECK_EQ(2, OFFSET_OF(void *), WORD_BITS / 8);
  /* long long is aligned to 8, but to 4 on i386 */
  KIT_CHECK_EQ(3, OFFSET_OF(long long), EIGHT_BYTE_ALIGNMENT);
  /* double likewise */
  KIT_CHECK_EQ(4, OFFSET_OF(double), EIGHT_BYTE_ALIGNMENT);
  /* long double differs by psABI */
  KIT_CHECK_EQ(5, OFFSET_OF(long double), LONG_DOUBLE_ALIGNMENT);
  /* a complex type is aligned as its parts are (C17 6.2.5) */
  KIT_CHECK(6,
            OFFSET_OF(_Complex float) == 4 && OFFSET_OF(_Complex double) == EIGHT_BYTE_ALIGNMENT);
  /* an atomic 64-bit integer is aligned to 8 on i386 too, so that it stays in one cache line */
  KIT_CHECK_EQ(7, OFFSET_OF(_Atomic long long), 8);
  return KIT_PASS;
}
