/* Compare-and-exchange, when it succeeds and when it fails (C17 7.17.7.4). */
// kit[avr+clang,cortex-m0+clang]: cflags -Wno-atomic-alignment
// kit[armel+clang+!O0,armel+clang>=22]: xfail clang and libgcc extend a narrow operand of compare-and-swap differently
#include "../support/basics.h"
#include <stdatomic.h>

static struct {
  _Atomic s8 byte, neighbour;
  _Atomic s16 half;
  _Atomic u32 word;
} cells;

int test_main(void) {
  __typeof__(cells) *c = OPAQUE(&cells);
  c->byte = -2, c->neighbour = 0x55, c->half = -300, c->word = 0x80000001;

  s8 byte = OPAQUE(-2);
  /* a negative byte matches, however the load and the operand were extended */
  KIT_CHECK(1, atomic_compare_exchange_strong(&c->byte, &byte, -100));
  /* success stores the new value, and leaves the expected one and the neighbour */
  KIT_CHECK(2, c->byte == -100 && byte == -2 && c->neighbour == 0x55);

  s16 half = OPAQUE(-300 ^ 0x100);
  /* a difference in the high byte is a failure */
  KIT_CHECK(3, !atomic_compare_exchange_strong(&c->half, &half, 7));
  /* failure stores nothing, and reports what it found */
  KIT_CHECK(4, c->half == -300 && half == -300);

  u32 word = OPAQUE(0x1234567880000001u);
  /* 32 bits with the top one set match, whatever lies above them in the register */
  KIT_CHECK(5, atomic_compare_exchange_strong(&c->word, &word, 9));

  int tries = 0;
  while (!atomic_compare_exchange_weak(&c->word, &word, word * 2) && tries < 10000) tries++;
  /* the weak form may fail without cause, but picks up the value and gets through */
  KIT_CHECK_EQ(6, (u32)c->word, 18);

#if ATOMIC_LLONG_LOCK_FREE == 2
  static _Atomic u64 wide = 0x100000005;
  u64 expected = OPAQUE(5);
  /* 64 bits are compared whole, also on a 32-bit processor */
  KIT_CHECK(7, !atomic_compare_exchange_strong(&wide, &expected, 0) && expected == 0x100000005);
  /* and stored whole */
  KIT_CHECK(8,
            atomic_compare_exchange_strong(&wide, &expected, 0x700000008) && wide == 0x700000008);
#endif
  return KIT_PASS;
}
