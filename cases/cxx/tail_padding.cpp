/* A derived class uses the padding at the end of its base, unless C could have declared the base. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/objects.h"

struct LikeC {
  int number;
  char letter;
};
struct Constructed {
  Constructed() : number(1), letter('a') {}
  int number;
  char letter;
};
struct AfterLikeC : LikeC {
  char more;
};
struct AfterConstructed : Constructed {
  char more = 'm';
};
struct Holder {
  Constructed member;
  char more;
};

static NOINLINE void assign(Constructed *to, const Constructed *from) { *to = *from; }

int test_main(void) {
  AfterLikeC plain;
  AfterConstructed packed, other;
  /* the padding of a plain struct stays */
  KIT_CHECK_EQ(1, distance(&plain, &plain.more), 8);
  /* that of a class is used */
  KIT_CHECK(2, distance(&packed, &packed.more) == 5 && sizeof packed == 8);
  /* but not that of a member */
  KIT_CHECK_EQ(3, sizeof(Holder), 12);
  other.more = 'x', other.letter = 'b';
  assign(OPAQUE(&packed), OPAQUE(&other));
  /* so assigning a base must not copy padding */
  KIT_CHECK(4, packed.letter == 'b' && packed.more == 'm');
  return KIT_PASS;
}
