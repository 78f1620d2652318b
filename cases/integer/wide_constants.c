/* Constants that a fixed-length instruction set builds in pieces, each sign-extended or shifted. */
#include "../support/basics.h"

/* clang-format off */
#define CONSTANTS(each)                                                                            \
  each(0x7ff) each(0x800) each(0x8000) each(0xffff) each(0x12345800) each(0x7ffff800)              \
  each(0x7fff8000) each(0x80000000) each(0xfffff7ff) each(0xffffffff) each(0x100000000)            \
  each(0xff00ff00ff00ff) each(0x7ffffffffffff800) each(0x8000000000000000)                         \
  each(0x8000800080008000) each(0xfff0000080000800) each(0xffff1234ffffffff)                       \
  each(0xffffffff00000000) each(0xffffffff7fffffff) each(0xffffffffffff8000)                       \
  each(0x123456789abcdef0) each(0xaaaaaaaaaaaaaaaa)
/* clang-format on */

/* The reference: data that no instruction had to encode. */
#define ITEM(constant) constant,
static const volatile u64 table[] = {CONSTANTS(ITEM)};

static void compare(int index, u64 operand, u64 loaded, u64 sum, u64 masked, int below) {
  u64 constant = table[index];
  /* the constant itself */
  KIT_CHECK_EQ(1, loaded, constant);
  /* as the immediate operand of an addition */
  KIT_CHECK_EQ(2, sum, operand + constant);
  /* of a logical operation */
  KIT_CHECK_EQ(3, masked, operand & constant);
  /* and of an unsigned comparison */
  KIT_CHECK_EQ(4, below, operand < constant);
}

#define USE(c) compare(index++, x, OPAQUE((u64)c), x + c, x & c, x < c);

static NOINLINE void use_all(u64 x) {
  int index = 0;
  CONSTANTS(USE)
}

int test_main(void) {
  for (int i = 0; i < COUNT(table); i++) {
    use_all(table[i]);
    use_all(table[i] - 1);
  }
  return KIT_PASS;
}
