/* va_arg follows scalars from the saved registers on to the stack. */
// kit: sources varargs_scalars.peer.c
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/floats.h"

void collect(u64 *to, const char *types, ...);
double after_named(int, int, int, int, int, int, int, int, double, int, ...);

#define TRIPLE(i) i, 0x100000000 + i, i + 0.5

int test_main(void) {
  u64 got[45];
  collect(got, "iiidp", (s8)-5, (u16)0xfffe, (_Bool)7, 0.25f, (void *)got);
  /* narrow integers are promoted to int (C17 6.5.2.2) */
  KIT_CHECK(1, (s64)got[0] == -5 && got[1] == 0xfffe && got[2] == 1);
  /* a float is promoted to double */
  KIT_CHECK_EQ(2, got[3], double_bits(0.25));
  /* a pointer */
  KIT_CHECK_EQ(3, got[4], (uword)got);

  collect(got, "iwdiwdiwdiwdiwdiwdiwdiwdiwdiwdiwdiwdiwdiwdiwd", TRIPLE(0), TRIPLE(1), TRIPLE(2),
          TRIPLE(3), TRIPLE(4), TRIPLE(5), TRIPLE(6), TRIPLE(7), TRIPLE(8), TRIPLE(9), TRIPLE(10),
          TRIPLE(11), TRIPLE(12), TRIPLE(13), TRIPLE(14));
  for (u32 i = 0; i < 15; i++) {
    /* ints, past the last general register */
    KIT_CHECK_EQ(4, got[3 * i], i);
    /* 64-bit integers, each after an int, so that some need a gap */
    KIT_CHECK_EQ(5, got[3 * i + 1], 0x100000000u + i);
    /* doubles, whose registers run out at another point */
    KIT_CHECK_EQ(6, got[3 * i + 2], double_bits(i + 0.5));
  }
  /* the list starts after the named arguments, also where those are on the stack */
  KIT_CHECK_EQ(7, after_named(1, 1, 1, 1, 1, 1, 1, 1, 2.0, 1, 3.0, 4), 9234.0);
  return KIT_PASS;
}
