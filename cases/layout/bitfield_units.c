/* A bit-field shares bytes with its neighbours, but crosses no boundary of its own type. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

struct mixed_types {
  u8 a : 3;
  u16 b : 5;
  u32 c : 7;
};

struct between_members {
  u8 before;
  u32 field : 8;
  u8 after;
};

struct no_straddling {
  u16 a : 9, b : 9, c : 9;
};

struct wide {
  u32 a : 30;
  u64 b : 30;
  u8 after;
};

struct wide_pushed {
  u32 a;
  u64 b : 40;
  u8 after;
};

int test_main(void) {
  /* fields of different types share one unit */
  KIT_CHECK_EQ(1, sizeof(struct mixed_types), 4u);
  /* ordinary members share it too */
  KIT_CHECK_EQ(2, offsetof(struct between_members, after), 2u);
  /* a named field gives the struct the alignment of its type */
  KIT_CHECK_EQ(3, _Alignof(struct between_members), 4u);
  /* a field that would straddle two units starts the next */
  KIT_CHECK_EQ(4, sizeof(struct no_straddling), 6u);
  /* a 64-bit unit lets a field cross a 32-bit boundary */
  KIT_CHECK_EQ(5, offsetof(struct wide, after), 8u);
#ifdef __i386__
  /* on i386 that unit may start at any multiple of 4 */
  KIT_CHECK_EQ(6, offsetof(struct wide_pushed, after), 9u);
#else
  /* elsewhere it starts at a multiple of 8 */
  KIT_CHECK_EQ(7, offsetof(struct wide_pushed, after), 13u);
#endif
  return KIT_PASS;
}
