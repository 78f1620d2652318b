/* What a bit-field holds after a store: truncated, and extended by its sign when it is read. */
#include "../support/basics.h"

static struct {
  signed int one : 1, five : 5;
  int plain : 4;
  unsigned three : 3;
  _Bool flag : 1;
  s64 wide : 40;
  u64 wider : 63;
} storage;

int test_main(void) {
  __typeof__(storage) *f = &storage;
  f->one = OPAQUE(-1);
  f->five = OPAQUE(-16);
  f->plain = OPAQUE(-3);
  f->three = OPAQUE(7);
  f->flag = OPAQUE(2);
  f->wide = OPAQUE(-0x7f00000001);
  f->wider = OPAQUE(UINT64_MAX);
  f = OPAQUE(f);
  /* signed fields hold their most negative values */
  KIT_CHECK(1, f->one == -1 && f->five == -16);
  /* a plain int field is signed, as GCC and clang define it on Linux */
  KIT_CHECK_EQ(2, (int)f->plain, -3);
  /* a _Bool field tests its value for zero, and does not take the low bit */
  KIT_CHECK(3, f->flag);
  /* a field wider than 32 bits is sign-extended from its own top bit */
  KIT_CHECK_EQ(4, (s64)f->wide, -0x7f00000001);
  /* an unsigned one loses the bits above it */
  KIT_CHECK_EQ(5, (u64)f->wider, UINT64_MAX >> 1);
  int incremented = ++f->three;
  /* an unsigned field wraps, and the carry reaches no neighbour */
  KIT_CHECK(6, incremented == 0 && OPAQUE(f)->flag && OPAQUE(f)->plain == -3);
  int assigned = f->three = OPAQUE(13);
  /* an assignment has the value that was stored (C17 6.5.16) */
  KIT_CHECK_EQ(7, assigned, 5);
  return KIT_PASS;
}
