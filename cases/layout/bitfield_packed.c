/* Packed bit-fields straddle bytes and words, and a store touches no other bit. */
#include "../support/bytes.h"

struct __attribute__((packed)) wire {
  u8 a : 3;
  u32 b : 31;
  u64 c : 63; /* lies in nine bytes */
  u8 d : 7;
};

static struct {
  u8 before;
  struct wire wire;
  u8 after;
} frame;

/* Just the bits from `first` on, `width` of them, are clear. */
static int is_hole(int first, int width) {
  const volatile u8 *bytes = (u8 *)&frame;
  for (int i = 0; i < (int)sizeof frame * 8; i++) {
    int bit = bytes[i / 8] >> (IS_BIG_ENDIAN ? 7 - i % 8 : i % 8) & 1;
    if (bit == (i >= 8 + first && i < 8 + first + width)) return 0;
  }
  return 1;
}

#define CLEAR(field) (fill_bytes(&frame, 0xff, sizeof frame), OPAQUE(&frame)->wire.field = 0)

int test_main(void) {
  /* 104 bits take 13 bytes */
  KIT_CHECK_EQ(1, sizeof(struct wire), 13u);
  CLEAR(b);
  /* a field across a 32-bit boundary */
  KIT_CHECK(2, is_hole(3, 31));
  CLEAR(c);
  /* a field that no one register covers */
  KIT_CHECK(3, is_hole(34, 63));
  CLEAR(d);
  /* the last field, next to another object */
  KIT_CHECK(4, is_hole(97, 7));
  OPAQUE(&frame)->wire.c = OPAQUE(0x4123456789abcdef);
  /* a value comes back whole from nine bytes */
  KIT_CHECK_EQ(5, (u64)OPAQUE(&frame)->wire.c, 0x4123456789abcdefu);
  return KIT_PASS;
}
