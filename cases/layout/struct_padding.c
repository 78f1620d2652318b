/* Each member takes the next offset that suits it, and the size is a multiple of the alignment. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

struct mixed {
  u8 a;
  u16 b;
  u8 c;
  u32 d;
  u8 e;
};

struct nested {
  u8 before;
  struct mixed inner;
  u8 after;
};

struct bytes {
  u8 a, b[2];
};

int test_main(void) {
  /* holes before the wider members */
  KIT_CHECK(1, offsetof(struct mixed, b) == 2 && offsetof(struct mixed, d) == 8);
  /* a later member does not move into an earlier hole */
  KIT_CHECK(2, offsetof(struct mixed, c) == 4 && offsetof(struct mixed, e) == 12);
  /* padding at the end */
  KIT_CHECK_EQ(3, sizeof(struct mixed), 16u);
  /* a nested struct is aligned as its strictest member */
  KIT_CHECK_EQ(4, offsetof(struct nested, inner), 4u);
  /* its tail padding is not reused */
  KIT_CHECK_EQ(5, offsetof(struct nested, after), 20u);
  /* a struct has no least alignment of its own */
  KIT_CHECK(6, sizeof(struct bytes) == 3 && _Alignof(struct bytes) == 1);

  static struct nested array[4];
  /* generated code computes the same addresses */
  KIT_CHECK_EQ(7, (u8 *)&array[OPAQUE(3)].inner.d - (u8 *)array, 3 * 24 + 4 + 8);
  return KIT_PASS;
}
