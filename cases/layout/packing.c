/* The packed attribute and #pragma pack, and how far each reaches. */
// kit[avr]: skip states no rule for the ABI of AVR
// kit[strict-align+clang,armel+clang]: cflags -Wno-unaligned-access
#include "../support/basics.h"

struct plain {
  u8 a;
  u32 b;
};

struct __attribute__((packed)) packed {
  u8 a;
  struct plain inner;
  u16 c;
};

struct one_member {
  u8 a;
  u32 b __attribute__((packed));
  u16 c;
};

#pragma pack(push, 2)
struct capped {
  u8 a, b;
  u8 c;
  u64 d;
  u8 e;
};
#pragma pack(pop)

struct restored {
  u8 a;
  u32 b;
};

int test_main(void) {
  /* a packed struct has no holes and is aligned to 1 */
  KIT_CHECK(1, offsetof(struct packed, inner) == 1 && _Alignof(struct packed) == 1);
  /* a struct inside it keeps its own holes */
  KIT_CHECK(2, offsetof(struct packed, c) == 9 && sizeof(struct packed) == 11);
  /* packing one member leaves the next one aligned */
  KIT_CHECK(3, offsetof(struct one_member, b) == 1 && offsetof(struct one_member, c) == 6);
  /* the pragma lowers an alignment to 2 and raises none */
  KIT_CHECK(4, offsetof(struct capped, b) == 1 && offsetof(struct capped, d) == 4);
  /* the size is rounded to that limit */
  KIT_CHECK_EQ(5, sizeof(struct capped), 14u);
  /* pop ends it */
  KIT_CHECK_EQ(6, offsetof(struct restored, b), 4u);
  return KIT_PASS;
}
