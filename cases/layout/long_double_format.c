/* Which of four formats long double has, down to the bits of -1.5. */
// kit[avr]: skip needs a 64-bit double
// kit[ppc64le-musl]: cflags -DPOWER_WITH_MUSL
#include "../support/floats.h"

/* IMAGE is the start of -1.5 in memory, most significant byte first. */
#if defined __i386__ || defined __x86_64__
enum { DIGITS = 64, SIZE = WORD_BITS == 64 ? 16 : 12, VALUE_BYTES = 10 };
#define IMAGE 0xbf, 0xff, 0xc0
#elif defined __arm__ || (defined __mips__ && !defined __mips64) || defined POWER_WITH_MUSL
enum { DIGITS = 53, SIZE = 8, VALUE_BYTES = 8 };
#define IMAGE 0xbf, 0xf8
#elif defined __powerpc__
/* A pair of doubles, the larger first in either byte order. */
enum { DIGITS = 106, SIZE = 16, VALUE_BYTES = 8 };
#define IMAGE 0xbf, 0xf8
#else
enum { DIGITS = 113, SIZE = 16, VALUE_BYTES = 16 };
#define IMAGE 0xbf, 0xff, 0x80
#endif

int test_main(void) {
  static const long double value = -1.5L;
  static const u8 image[VALUE_BYTES] = {IMAGE};
  /* the size, padding included */
  KIT_CHECK_EQ(1, (int)sizeof(long double), SIZE);
  /* the bits of precision */
  KIT_CHECK_EQ(2, LDBL_MANT_DIG, DIGITS);
  const volatile u8 *bytes = (const u8 *)&value;
  for (int i = 0; i < VALUE_BYTES; i++)
    /* the sign, the exponent's width and bias, and the x87's explicit leading one */
    KIT_CHECK_EQ(3, bytes[IS_BIG_ENDIAN ? i : VALUE_BYTES - 1 - i], image[i]);
  return KIT_PASS;
}
