/* A pointer to a data member is its offset, and a null one is -1. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/objects.h"

struct First {
  int a = 1, b = 2;
};
struct Second {
  int c = 3;
};
struct Both : First, Second {};

static int First::*never_set;
static struct {
  int First::*members[2];
} inside;

int test_main(void) {
  int First::*a = &First::a, First::*b = &First::b;
  /* the offset in bytes */
  KIT_CHECK(1, sizeof a == WORD && word_at(&a) == 0 && word_at(&b) == 4);
  /* so an offset of zero is not null */
  KIT_CHECK(2, OPAQUE(a) != nullptr);
  /* zeroed statics hold -1 */
  KIT_CHECK(3, word_at(&never_set) == -1 && word_at(&inside, 1) == -1);
  /* GCC 12 crashes if it must convert the result of OPAQUE. */
  int Second::*volatile in_base = &Second::c;
  int Both::*c = in_base;
  Both both;
  /* a conversion adds the offset of the base */
  KIT_CHECK(4, word_at(&c) == 8 && both.*c == 3);
  in_base = nullptr;
  c = in_base;
  /* but not to a null one */
  KIT_CHECK_EQ(5, word_at(&c), -1);
  return KIT_PASS;
}
