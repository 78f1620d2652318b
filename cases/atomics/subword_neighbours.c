/* Many processors change a byte atomically by masking its word. The other bytes must not change. */
// kit[avr+clang,cortex-m0+clang]: cflags -Wno-atomic-alignment
#include "../support/bytes.h"

static union {
  u64 aligned;
  u8 bytes[8];
  u16 halves[4];
} cell;

/* Only `size` bytes from `first` on differ from GUARD, and they hold `value`. */
static int only_changed(int first, int size, u8 value) {
  const volatile u8 *bytes = cell.bytes;
  int right = 1;
  for (int i = 0; i < 8; i++) right &= bytes[i] == (i >= first && i < first + size ? value : GUARD);
  fill_bytes(&cell, GUARD, 8);
  return right;
}

int test_main(void) {
  fill_bytes(&cell, GUARD, 8);
  for (int i = 0; i < 8; i++) {
    u8 *byte = OPAQUE(&cell.bytes[i]);
    __atomic_fetch_add(byte, 0x100 - GUARD, __ATOMIC_SEQ_CST);
    /* a carry stays in the byte */
    KIT_CHECK(1, only_changed(i, 1, 0));
    __atomic_fetch_sub(byte, GUARD + 1, __ATOMIC_RELAXED);
    /* so does a borrow */
    KIT_CHECK(2, only_changed(i, 1, 0xff));
    __atomic_fetch_and(byte, 0x0f, __ATOMIC_ACQUIRE);
    /* a mask clears nothing beside it */
    KIT_CHECK(3, only_changed(i, 1, GUARD & 0x0f));
    __atomic_exchange_n((s8 *)byte, OPAQUE(-127), __ATOMIC_RELEASE);
    /* the sign of a negative byte does not spread */
    KIT_CHECK(4, only_changed(i, 1, 0x81));
    __atomic_fetch_nand(OPAQUE(&cell.halves[i / 2]), 0x0f0f, __ATOMIC_SEQ_CST);
    /* a complement covers just the 16 bits */
    KIT_CHECK(5, only_changed(i & ~1, 2, 0xff ^ (GUARD & 0x0f)));
  }
  return KIT_PASS;
}
