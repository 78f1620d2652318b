/* Jump tables and bit tests must check the whole value before they use its low bits. */
#include "../support/basics.h"

static volatile int trail;

/* The stores keep this a table of jumps, not of values. */
static NOINLINE int dense(s64 value) {
  switch (value) {
  case -3: trail = 1; return 10;
  case -2: trail += 2; return 20;
  case -1: trail ^= 3; return 30;
  case 0: return 40;
  case 1: trail |= 5; return 50;
  case 2: trail &= 6; return 60;
  case 4: trail -= 7; return 80;
  default: return 0;
  }
}

static NOINLINE int is_separator(u32 code) {
  switch (code) {
  case 0:
  case 9:
  case 10:
  case 31:
  case 32:
  case 44:
  case 63: return 1;
  default: return 0;
  }
}

static NOINLINE int sparse(u64 value) {
  switch (value) {
  case 1: return 1;
  case 0x80000000: return 2;
  case 0x100000001: return 3;
  case 0x8000000000000000: return 4;
  case UINT64_MAX: return 5;
  default: return 0;
  }
}

int test_main(void) {
  for (s64 value = -6; value < 8; value++) {
    int is_label = value >= -3 && value <= 4 && value != 3;
    /* each label is reached, and the hole and both ends go to the default */
    KIT_CHECK_EQ(1, dense(OPAQUE(value)), is_label ? (value + 4) * 10 : 0);
    /* a value whose low word alone matches goes to the default */
    KIT_CHECK_EQ(2, dense(OPAQUE(value + 0x100000000)), 0);
  }
  int separators = 0;
  for (u32 code = 0; code < 300; code++) separators += is_separator(OPAQUE(code));
  /* a bit test does not repeat where the shift count wraps */
  KIT_CHECK_EQ(3, separators, 7);
  /* a search among sparse labels compares both words */
  KIT_CHECK(4, sparse(OPAQUE(1)) == 1 && sparse(OPAQUE(0x100000001)) == 3);
  /* and orders values with the top bit set consistently */
  KIT_CHECK(5, sparse(OPAQUE(1ULL << 63)) == 4 && sparse(OPAQUE(UINT64_MAX)) == 5);
  /* a 32-bit label is not sign-extended */
  KIT_CHECK(6, sparse(OPAQUE(0x80000000)) == 2 && sparse(OPAQUE(0xffffffff80000000)) == 0);
  return KIT_PASS;
}
